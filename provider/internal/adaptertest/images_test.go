package adaptertest_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/openaicompat"
	pt "github.com/senzoukria/sen/provider/providertest"
)

// screenshots returns a question with an image of each width.
func screenshots(t *testing.T, widths ...int) sen.Question {
	q := sen.Question{Text: "What is this?"}
	for _, width := range widths {
		var file bytes.Buffer
		check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
		q.Images = append(q.Images, provider.Image{MediaType: "image/png", Data: file.Bytes()})
	}
	return q
}

// newSeeingRig is newRig for a model that can see.
func newSeeingRig(t *testing.T, d pt.Dialect, script ...pt.Step) *rig {
	r := newRig(t, d, script...)
	r.engine.Engine.Images = true
	if d == pt.Groq { // it knows its models by name
		r.engine.Engine.Model = "qwen/qwen3.8-27b"
		p, err := groq.New(groq.Config{Model: r.engine.Engine.Model, BaseURL: nowhere, HTTPClient: &http.Client{Transport: r.recorder}})
		check(t, err)
		r.agent = newAgent(t, p)
	}
	return r
}

// seen returns the images in the engine's latest request.
func (r *rig) seen() (images []provider.Image) {
	requests := r.engine.Requests()
	for _, m := range requests[len(requests)-1].Messages {
		for _, b := range ofKind(m, provider.KindImage) {
			images = append(images, *b.Image)
		}
	}
	return images
}

func TestImagesReachEveryEngineAndMoveBetweenThem(t *testing.T) {
	q := screenshots(t, 1, 2)
	forEach(t, func(t *testing.T, from pt.Dialect) {
		first, chat := newSeeingRig(t, from, pt.Join(pt.Think("Hm."), pt.Call("read_chart", `{}`)), pt.Say("A chart.")), new(sen.Conversation)
		_, err := first.agent.AskWith(t.Context(), chat, q)
		check(t, err)
		equal(t, "images", first.seen(), q.Images)
		equal(t, "text", strings.Contains(first.engine.Requests()[0].Messages[0].Text(), q.Text), true)
		for _, to := range adapters {
			next := newSeeingRig(t, to, pt.Say("Yes."))
			ask(t, next.agent, reload(t, chat))
			equal(t, "images on "+string(to), next.seen(), q.Images)
		}
	})
}

func TestImageForAModelThatCannotSeeIsNeverSent(t *testing.T) {
	for _, d := range adapters[1:] {
		r, req := newRig(t, d, pt.Say("I see nothing.")), question()
		req.Messages[0].Blocks = append(req.Messages[0].Blocks, provider.Block{Kind: provider.KindImage, Image: &screenshots(t, 1).Images[0]})
		if e := failure(t, send(t, r.provider, req).err, provider.FaultBadRequest); !strings.Contains(e.Error(), "cannot see") || len(r.engine.Requests()) > 0 {
			t.Errorf("%s: %v, after %d requests", d, &e, len(r.engine.Requests()))
		}
	}
}

func TestGroqGetsTheNewestThreeImages(t *testing.T) {
	r, chat := newSeeingRig(t, pt.Groq, pt.Say("Two."), pt.Say("Two more.")), new(sen.Conversation)
	for _, q := range []sen.Question{screenshots(t, 1, 2), screenshots(t, 3, 4)} {
		_, err := r.agent.AskWith(t.Context(), chat, q)
		check(t, err)
	}
	equal(t, "images", r.seen(), screenshots(t, 2, 3, 4).Images)
	equal(t, "the model is told", strings.Contains(r.last().Request, "image was left out"), true)
	equal(t, "images in the chat's first question", len(ofKind(chat.Messages()[0], provider.KindImage)), 2)

	answer, err := r.agent.AskWith(t.Context(), chat, screenshots(t, 1, 2, 3, 4))
	failure(t, err, provider.FaultBadRequest)
	if len(r.engine.Requests()) != 2 || !strings.Contains(answer.Note, "fewer") {
		t.Errorf("after %d requests: %q", len(r.engine.Requests()), answer.Note)
	}
}

func TestServerThatRefusesImagesIsNotSentThemAgain(t *testing.T) {
	model := pt.New(pt.Say("Yes."))
	server, chat := pt.NewServer(pt.OpenAI, model), new(sen.Conversation)
	p, err := openaicompat.New(openaicompat.Config{BaseURL: nowhere, Model: "m", Images: true, HTTPClient: server.Client()})
	check(t, err)
	for range 2 {
		answer, _ := newAgent(t, p).AskWith(t.Context(), chat, screenshots(t, 1))
		equal(t, answer.Note, strings.Contains(answer.Note, "cannot see"), true)
	}
	equal(t, "refusals", len(server.Refusals()), 1)
	ask(t, newAgent(t, p), chat)
}

func TestImageBytesDoNotLengthenTheWaitForASilentServer(t *testing.T) {
	for _, d := range locals {
		synctest.Test(t, func(t *testing.T) {
			r, q, start := newSeeingRig(t, d, pt.Stall()), screenshots(t, 1), time.Now()
			q.Images[0].Data = append(q.Images[0].Data, make([]byte, 1<<20)...)
			_, err := r.agent.AskWith(t.Context(), nil, q)
			failure(t, err, provider.FaultUnreachable)
			if waited := time.Since(start); waited > 10*time.Minute {
				t.Errorf("%s: waited %v", d, waited)
			}
		})
	}
}

func TestWebPOnLlamaCPPIsExplainedAndTheChatGoesOn(t *testing.T) {
	model := pt.New(pt.Say("Yes."))
	model.Engine.Images = true
	agent, chat := newAgent(t, connect(t, pt.LlamaCPP, pt.NewServer(pt.LlamaCPP, model).Client())), new(sen.Conversation)
	webp := append([]byte("RIFF\x00\x01\x00\x00WEBPVP8X\x0a"), make([]byte, 32)...)
	answer, err := agent.AskWith(t.Context(), chat, sen.Question{Text: "See?", Images: []provider.Image{{Data: webp}}})
	failure(t, err, provider.FaultBadRequest)
	equal(t, answer.Note, strings.Contains(answer.Note, "PNG"), true)
	equal(t, "the next answer", ask(t, agent, chat).Text, "Yes.")
}
