package offline

import (
	"slices"
	"strings"

	"github.com/senzoukria/sen/tools/web"
)

// wishes are what a question asks for.
type wishes struct {
	lessons  []string
	tools    []string // on offer or not
	untaught bool     // it may also ask for a lesson that there is not
}

var (
	subjectWords = allKeywords(lessonSubjects)

	// askingWords are all that a request for a lesson may hold besides its subjects.
	askingWords = strings.Join([]string{teachWords, hintWords, bareLeads, conjunctions, smallWords, allKeywords(lessonForms)}, ",")
)

// readWishes goes clause by clause, since "delta" is a lesson in "explain
// absorption and delta" and a reading in "explain absorption and show my delta".
func readWishes(q question) wishes {
	var (
		w             wishes
		taught, other words
		teaching      bool
	)
	for _, clause := range clauses(q.words) {
		var lessons []string
		teaching = asksForLesson(clause, teaching)
		if teaching {
			taught, lessons = append(taught, clause...), clause.topics(lessonSubjects)
		}
		if len(lessons) == 0 {
			other = append(other, clause...)
		}
		for _, name := range lessons {
			if !slices.Contains(w.lessons, name) {
				w.lessons = append(w.lessons, name)
			}
		}
	}
	w.tools = other.topics(toolWords)
	if q.url != "" {
		w.tools = append(w.tools, web.FetchTool)
	}
	w.untaught = len(taught.without(subjectWords+","+askingWords)) > 0
	if len(w.lessons) == 0 && len(w.tools) == 0 && !w.untaught && !q.has(liveWords) {
		w.lessons = likelyLessons(q.words, taught)
	}
	return w
}

// clauses cuts w before each sentence and each conjunction.
func clauses(w words) []words {
	var all []words
	for _, word := range w {
		if word == "." || (words{word}).has(conjunctions) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], word)
	}
	return all
}

// asksForLesson judges a clause. One that gives no sign either way goes on as
// the one before it in its sentence did.
func asksForLesson(clause words, before bool) bool {
	switch {
	case clause.has(liveWords):
		return false
	case clause.has(teachWords),
		clause.has(subjectWords) && (clause.has(hintWords) || clause.hasPair(bareLeads, subjectWords)):
		return true
	}
	return before && !clause.has(".,"+showWords)
}

// likelyLessons is for a question that would otherwise get only the help: one
// that names a subject and no verb, or a form of diagram and no subject.
func likelyLessons(all, taught words) []string {
	if names := all.topics(lessonSubjects); len(names) > 0 {
		return names
	}
	if names := taught.topics(lessonForms); len(names) > 0 {
		return names
	}
	if taught.has(drawWords) {
		return []string{"profile"}
	}
	return nil
}
