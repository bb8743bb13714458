package main

import (
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/provider"
)

// A turnView is a finished turn, ready to draw.
type turnView struct {
	Question string          `json:"question"`
	Asked    string          `json:"asked"`
	Parts    []part          `json:"parts"`
	Stop     sen.Stop        `json:"stop"`
	Note     string          `json:"note,omitempty"` // how it ended, unless it was answered
	Sources  []sourceView    `json:"sources,omitempty"`
	Engine   provider.Engine `json:"engine"`
	Usage    provider.Usage  `json:"usage"`

	Images     []provider.Image `json:"images,omitempty"`
	Figures    []figures.Figure `json:"figures,omitempty"` // the prose refers to them by position
	Omitted    provider.Omitted `json:"omitted,omitzero"`
	Unanswered bool             `json:"unanswered,omitempty"` // the chat does not hold it
}

type sourceView struct {
	Tool  string `json:"tool"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`   // only http or https
	Site  string `json:"site,omitempty"`  // the host of URL
	AsOf  string `json:"as_of,omitempty"` // empty when unknown, which the page says
}

// clock has the date and zone in full, as the tools' results do: a saved chat is read on other days.
const clock = "2006-01-02 15:04 MST"

// viewChat returns the turns, with the questions that got nothing in their places.
func viewChat(turns []sen.Turn, missed []unanswered, language string, location *time.Location) []turnView {
	views := []turnView{}
	for i := range len(turns) + 1 {
		for _, u := range missed {
			// A question is listed from its start, and may since have become turn i.
			underWay := u.turn.Answer.Ended.IsZero() && i < len(turns) && turns[i].Question == u.turn.Question
			if u.after == i && !underWay {
				view := viewTurn([]sen.Turn{u.turn}, language, location)
				view.Unanswered = true
				views = append(views, view)
			}
		}
		if i < len(turns) {
			views = append(views, viewTurn(turns[:i+1], language, location))
		}
	}
	return views
}

// viewTurn returns the last of turns. The others are where its figures may come from.
func viewTurn(turns []sen.Turn, language string, location *time.Location) turnView {
	turn := turns[len(turns)-1]
	answer := turn.Answer
	s := sheet{language: language, figures: figures.Check(turns)}
	for _, p := range answer.Parts() {
		if p.Call == nil {
			s.write(p.Text)
			continue
		}
		s.startCall(p.Call)
		s.endCall(p.Call)
	}
	s.end()

	view := turnView{
		Question: turn.Question,
		Asked:    turn.Asked.In(location).Format(clock),
		Parts:    s.parts(),
		Stop:     answer.Stop,
		Note:     answer.Note,
		Engine:   answer.Engine,
		Usage:    answer.Usage,
		Images:   turn.Images,
		Figures:  s.figures,
		Omitted:  answer.Omitted,
	}
	for _, source := range answer.Sources {
		v := sourceView{Tool: source.Tool, Title: source.Title}
		if u, ok := webAddress(source.URL); ok {
			v.URL, v.Site = u.String(), u.Host
		}
		if !source.AsOf.IsZero() {
			v.AsOf = source.AsOf.In(location).Format(clock)
		}
		view.Sources = append(view.Sources, v)
	}
	return view
}
