package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/examples/internal/engines"
	"github.com/senzoukria/sen/provider"
)

//go:embed page
var embedded embed.FS

const (
	maxBody         = 2 << 20 // room for the longest question, escaped
	describeTimeout = 10 * time.Second
)

func (d *desk) routes() http.Handler {
	_ = mime.AddExtensionType(".js", "text/javascript") // some Windows registries say text/plain
	page, _ := fs.Sub(embedded, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /api/state", d.getState)
	mux.HandleFunc("GET /api/grid", d.getGrid)
	mux.HandleFunc("GET /api/sent", d.getSent)
	mux.HandleFunc("POST /api/settings", d.postSettings)
	mux.HandleFunc("POST /api/preview", d.postPreview)
	mux.HandleFunc("POST /api/ask", d.postAsk)
	mux.HandleFunc("POST /api/stop", d.postStop)
	mux.HandleFunc("POST /api/clear", d.postClear)
	return mux
}

type stateView struct {
	Settings settings     `json:"settings"`
	Engines  []engineView `json:"engines"`
	Turns    []turnView   `json:"turns"`
}

type engineView struct {
	Name        string `json:"name"`
	KeyVariable string `json:"key_variable,omitempty"`
	KeyMissing  bool   `json:"key_missing,omitempty"`
}

func (d *desk) getState(w http.ResponseWriter, _ *http.Request) {
	_, s := d.current()
	state := stateView{Settings: s, Turns: []turnView{}}
	for _, name := range engines.Names() {
		variable := engines.KeyVariable(name)
		missing := variable != "" && strings.TrimSpace(d.getenv(variable)) == ""
		state.Engines = append(state.Engines, engineView{name, variable, missing})
	}
	for _, turn := range d.file.Chat().Turns() {
		state.Turns = append(state.Turns, viewTurn(turn, s.Language, d.location))
	}
	reply(w, state)
}

type gridView struct {
	sen.CapabilityGrid
	Detail string `json:"detail,omitempty"` // why the engine cannot be reached
}

// getGrid is apart from getState because it may wait for an engine.
func (d *desk) getGrid(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), describeTimeout)
	defer cancel()
	agent, _ := d.current()
	grid, err := agent.Capabilities(ctx)
	reply(w, gridView{grid, detail(err)})
}

// postSettings changes the fields that the body names, and keeps the others.
func (d *desk) postSettings(w http.ResponseWriter, r *http.Request) {
	var change json.RawMessage
	if !read(w, r, &change) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	next := d.settings
	err := json.Unmarshal(change, &next)
	if err == nil {
		err = next.checkAfter(d.settings)
	}
	if err == nil {
		err = d.apply(next)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, "bad_settings", err)
	} else if err := next.save(d.dir); err != nil {
		refuse(w, http.StatusInternalServerError, "not_saved", err)
	} else {
		reply(w, next)
	}
}

func (d *desk) getSent(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	sent := append([]*provider.Request{}, d.sent...)
	d.mu.Unlock()
	reply(w, sent)
}

func (d *desk) postPreview(w http.ResponseWriter, r *http.Request) {
	var q question
	if !read(w, r, &q) {
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), describeTimeout)
	defer cancel()
	agent, _ := d.current()
	request, err := agent.Preview(ctx, d.file.Chat(), cmp.Or(strings.TrimSpace(q.Text), "…"))
	if err != nil {
		refuse(w, http.StatusBadGateway, "no_preview", err)
		return
	}
	reply(w, request)
}

func (d *desk) postStop(w http.ResponseWriter, r *http.Request) {
	if read(w, r, &struct{}{}) {
		d.mu.Lock()
		d.cancel()
		d.mu.Unlock()
		reply(w, struct{}{})
	}
}

func (d *desk) postClear(w http.ResponseWriter, r *http.Request) {
	if !read(w, r, &struct{}{}) || !d.takeTurn(w) {
		return
	}
	defer d.turn.Unlock()
	d.mu.Lock()
	d.sent = nil
	d.mu.Unlock()
	if err := errors.Join(d.file.Chat().Truncate(0), d.file.Save()); err != nil {
		refuse(w, http.StatusInternalServerError, "not_saved", err)
		return
	}
	reply(w, struct{}{})
}

// takeTurn locks d.turn, or refuses the request.
func (d *desk) takeTurn(w http.ResponseWriter) bool {
	if !d.turn.TryLock() {
		refuse(w, http.StatusConflict, "busy", nil)
		return false
	}
	return true
}

// read decodes a request's body, or refuses the request. It insists on the
// JSON media type, which another site's form cannot send.
func read[T any](w http.ResponseWriter, r *http.Request, v *T) bool {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		refuse(w, http.StatusUnsupportedMediaType, "bad_request", errors.New("the body must be application/json"))
		return false
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, http.StatusRequestEntityTooLarge, "too_large", nil)
		return false
	}
	if err == nil {
		err = json.Unmarshal(body, v)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, "bad_request", err)
	}
	return err == nil
}

// A problem is a failure of the desk itself. The page has a sentence for each code.
type problem struct {
	Code   string `json:"code"`
	Detail string `json:"detail,omitempty"`
}

func refuse(w http.ResponseWriter, status int, code string, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	reply(w, problem{code, detail(err)})
}

func reply[T any](w http.ResponseWriter, v T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // fails only when the page has gone
}

func detail(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
