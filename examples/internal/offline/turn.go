package offline

import (
	"embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

//go:embed lessons
var lessonFiles embed.FS

// A turn is the latest question of a request and what has been read for it.
type turn struct {
	question
	wishes
	offered []provider.ToolSpec
	results []provider.Block
}

func readTurn(req *provider.Request, language string) turn {
	t := turn{offered: req.Tools}
	var text string
	for _, m := range req.Messages {
		if m.Role == provider.RoleUser && m.Text() != "" {
			text, t.results = m.Text(), nil
		}
		for _, b := range m.Blocks {
			if b.Kind == provider.KindToolResult {
				t.results = append(t.results, b)
			}
		}
	}
	t.question = newQuestion(text, language)
	t.wishes = readWishes(t.question)
	return t
}

func (t turn) offers(tool string) bool {
	return slices.ContainsFunc(t.offered, func(s provider.ToolSpec) bool { return s.Name == tool })
}

// nextCalls returns the calls to make before answering, if any are left.
func (t turn) nextCalls() []provider.Block {
	var calls []provider.Block
	add := func(tool string, in arguments) {
		if t.offers(tool) {
			input, _ := json.Marshal(in) // strings and numbers always marshal
			calls = append(calls, provider.Block{Kind: provider.KindToolUse, Name: tool, Input: input})
		}
	}
	if len(t.results) == 0 {
		for _, tool := range t.tools {
			add(tool, t.arguments(tool))
		}
		return calls
	}

	// A search of the notes for some word is followed by a reading of the best
	// match or, if there is none, by the list of the latest notes.
	firstRound := !slices.ContainsFunc(t.results, func(b provider.Block) bool { return b.Name == app.ReadNote })
	searches := slices.DeleteFunc(slices.Clone(t.results), func(b provider.Block) bool { return b.Name != app.ReadNotes })
	if !firstRound || len(searches) != 1 || searches[0].IsError || t.noteWord() == "" {
		return nil
	}
	if found := searches[0].Sources; len(found) > 0 && found[0].ID != "" {
		add(app.ReadNote, arguments{ID: found[0].ID})
	} else {
		add(app.ReadNotes, arguments{})
	}
	return calls
}

// answer writes the whole answer.
func (t turn) answer() string {
	say := phrasebook(t.language)
	var parts []string
	if t.asksToAct() {
		parts = append(parts, say.cannotAct)
	}
	for _, name := range t.lessons {
		lesson, _ := lessonFiles.ReadFile("lessons/" + name + "." + t.language + ".md") // a test reads each one
		parts = append(parts, strings.TrimSpace(string(lesson)))
	}
	if t.untaught {
		parts = append(parts, say.onlyLessons)
	}
	for _, tool := range t.tools {
		off := say.appOff
		if tool == web.SearchTool || tool == web.FetchTool {
			off = say.webOff
		}
		if !t.offers(tool) && !slices.Contains(parts, off) {
			parts = append(parts, off)
		}
	}
	for _, result := range t.results {
		lead := say.returned
		if result.IsError {
			lead = say.failed
		}
		parts = append(parts, "`"+result.Name+"` "+lead, asMarkdown(result.Text))
	}
	if len(parts) == 0 {
		parts = append(parts, say.help)
	}
	return strings.Join(append(parts, say.notAModel), "\n\n")
}

// asMarkdown ends each list or quote of a result with a blank line, so that the
// next line does not join it. It spoils fences, so that a note or a page cannot
// draw a diagram.
func asMarkdown(result string) string {
	result = strings.NewReplacer("```", "'''", "~~~", "---").Replace(strings.TrimSpace(result))
	var out strings.Builder
	nested := false
	for line := range strings.Lines(result) {
		wasNested := nested
		if nested = strings.ContainsAny(line[:1], "-> "); wasNested && !nested {
			out.WriteByte('\n')
		}
		out.WriteString(line)
	}
	return out.String()
}
