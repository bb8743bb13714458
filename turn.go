package sen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/internal/picture"
	"github.com/senzoukria/sen/internal/privacy"
	"github.com/senzoukria/sen/internal/seen"
	"github.com/senzoukria/sen/internal/toolrun"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/web"
)

// The limits of one question's traffic with the engine.
const (
	maxRequests   = 30 // retries included
	maxRetries    = 2  // of one request, for each kind of remedy
	maxWait       = time.Minute
	maxReplyBytes = 64 << 20 // of all its replies together
)

var errRepliesTooLarge = errors.New("the replies to one question are over 64 MiB")

// A turn is one question while it is being answered. It belongs to the
// goroutine that asked. Others may only call snapshot, so the owner changes
// what snapshot reads under mu, and reads it freely.
type turn struct {
	agent  *Agent
	cancel context.CancelCauseFunc

	yield    func(Event, error) bool // the body of the host's range; nil if nobody listens
	inHost   bool                    // that body is running, so a panic now is the host's own
	hostLeft bool                    // the host broke out of the range

	past        [][]provider.Message // the earlier turns
	window      history.Window
	callIDs     history.IDs      // of every call in the conversation
	shared      provider.Request // what all requests have in common: the prompt and the tools
	offered     []toolrun.Tool
	withdrew    bool // the engine rejected tools that were on offer earlier in this turn
	noOldImages bool // it rejected a request with images of earlier turns
	mode        mode
	requests    int
	received    int // bytes of replies

	early       []earlyCall      // the current reply's calls that ended while it streamed
	serverCalls map[string]*Call // the current reply's, by the engine's id
	openCalls   map[string]*Call // the server calls with no result yet, by the engine's id

	mu        sync.Mutex
	question  Turn               // the question, its time and its images
	answer    Answer             // so far; its Text, Calls and Sources are made from the fields below
	messages  []provider.Message // the history so far, without the reply that streams or the round's results
	round     *round             // nil unless calls are running
	text      []byte
	calls     []*Call
	jobs      map[*Call]*toolrun.Job // a job knows when its call was approved and began
	keptText  int                    // where the current reply starts in text
	keptCalls int                    // and in calls
}

// An earlyCall is a call whose tool may have started before its reply ended.
type earlyCall struct {
	use provider.Block
	job *toolrun.Job // nil if it has to wait
}

// ask answers the question and stores the turn in c, however it ends.
func (t *turn) ask(ctx context.Context, c *Conversation, q Question) (answer Answer, err error) {
	if err = t.open(q); err == nil {
		err = c.begin(t)
	}
	if err != nil {
		return t.agent.withNote(Answer{Stop: StopFailed}, err), err
	}
	// Deferred, so that a panic in the host's range body leaves c usable.
	stop := StopCanceled
	defer func() {
		t.noteTime()
		answer = c.end(stop, err)
	}()
	stop, err = t.run(ctx, q.Reads)
	return Answer{}, err
}

// open starts the turn's history with q, or says why q cannot be asked.
func (t *turn) open(q Question) error {
	images, err := picture.Check(q.Images)
	switch {
	case len(q.Text) > maxQuestionBytes:
		return fmt.Errorf("%w: the question has %d bytes, over the limit of %d KiB", ErrTooLarge, len(q.Text), maxQuestionBytes>>10)
	case err != nil:
		return fmt.Errorf("%w: %w", ErrImage, err)
	case clip.Blank(q.Text) && len(images) == 0:
		return ErrEmptyQuestion
	}
	for _, name := range q.Reads {
		if toolrun.Find(t.agent.appTools, name) == nil {
			return fmt.Errorf("sen: Question.Reads has %.64q, which is no app or host tool", name)
		}
	}
	now := t.agent.now()
	t.question = Turn{Question: clip.Valid(q.Text), Asked: history.CleanTime(now), Images: images}
	t.answer.Ended = t.question.Asked
	t.messages = history.Opening(now, t.question.Question, images)
	t.serverCalls, t.openCalls, t.jobs = map[string]*Call{}, map[string]*Call{}, map[*Call]*toolrun.Job{}
	return nil
}

// follow places the turn after the earlier ones.
func (t *turn) follow(p past) {
	t.past, t.window = p.messages(), p.window
	for _, messages := range t.past {
		t.callIDs.Collect(messages)
	}
}

// run answers the question, and says how that ended.
func (t *turn) run(ctx context.Context, reads []string) (stop Stop, err error) {
	ctx, t.cancel = context.WithCancelCause(ctx)
	defer t.cancel(nil)

	stop = StopFailed
	if err = t.describe(ctx); err == nil {
		err = t.prepare(ctx, reads)
	}
	if err == nil {
		stop, err = t.loop(ctx)
	}
	switch cause := context.Cause(ctx); {
	case err == nil || cause == nil:
	case errors.Is(cause, errRepliesTooLarge):
		err = &provider.Error{Fault: provider.FaultBadReply, Err: cause}
	default:
		stop, err = StopCanceled, ctx.Err()
	}
	t.abandonServerCalls(t.calls, stop == StopCanceled)
	t.agent.config.Logger.DebugContext(ctx, "turn ended", "stop", stop, "requests", t.requests)
	return stop, err
}

// preview returns a copy of the request with which the turn would start.
func (t *turn) preview(ctx context.Context, p past, engine provider.Engine, reads []string) (*provider.Request, error) {
	t.follow(p)
	t.use(engine)
	if err := t.prepare(ctx, reads); err != nil {
		return nil, err
	}
	req, _ := t.request()
	req.Messages = history.Clone(req.Messages)
	for i := range req.Tools {
		req.Tools[i].Schema = slices.Clone(req.Tools[i].Schema)
	}
	return req, nil
}

// prepare checks that the engine can take the question, and runs its reads.
func (t *turn) prepare(ctx context.Context, reads []string) error {
	if len(t.question.Images) > 0 && !t.answer.Engine.Images {
		return fmt.Errorf("%w: %w", ErrImage, picture.ErrCannotSee)
	}
	r := &round{byID: map[string]*Call{}}
	for i, name := range reads {
		if slices.Index(reads, name) == i && toolrun.Find(t.agent.allowedTools(), name) != nil {
			use := provider.Block{Kind: provider.KindToolUse, ID: t.callIDs.Claim(""), Name: name, Input: []byte("{}")}
			call := newCall(&use)
			call.Read = true
			r.blocks, r.calls, r.byID[use.ID] = append(r.blocks, use), append(r.calls, call), call
		}
	}
	t.update(func() { t.round, t.calls, t.keptCalls = r, slices.Clone(r.calls), len(r.calls) })
	t.runCalls(ctx, r)
	return ctx.Err()
}

// update runs change, which changes what snapshot reads.
func (t *turn) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

// noteTime moves the answer's end to now. Snapshot cannot ask the host's clock
// itself: its caller may hold a lock that the clock needs.
func (t *turn) noteTime() {
	now := t.agent.stamp()
	t.update(func() { t.answer.Ended = now })
}

// snapshot returns the turn as it would be stored if it ended now, and whether
// it got far enough to be stored at all. Every ending goes through here, so a
// cancel has no path of its own to get wrong.
func (t *turn) snapshot(stop Stop, err error) (r record, store bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	messages := history.Close(t.withResults(), string(t.replyText()))
	answer := t.answer
	answer.Text, answer.Stop = string(t.text), stop
	store = !clip.Blank(answer.Text)
	var sources []provider.Source
	for _, call := range t.calls {
		job, call := t.jobs[call], *call
		if job != nil {
			call.Started = history.CleanTime(job.Started())
		}
		if !call.Started.IsZero() && call.Ended.IsZero() {
			call.Ended = slices.MaxFunc([]time.Time{call.Started, answer.Ended}, time.Time.Compare)
		}
		answer.Calls, sources = append(answer.Calls, call), append(sources, call.Sources...)
		// A question that the engine rejected must not stay in the chat for its reads alone.
		store = store || call.finished() && (!call.Read || stop != StopFailed)
	}
	answer.Sources = history.MergeSources(sources, messages)
	turn := t.question
	turn.Answer = t.agent.withNote(answer, err)
	return newRecord(turn, messages), store
}

// Events

func (t *turn) emit(e Event) {
	if t.yield == nil || t.hostLeft {
		return
	}
	if e.Kind != EventText && e.Kind != EventThinking {
		t.noteTime()
	}
	t.inHost = true
	t.hostLeft = !t.yield(e, nil)
	t.inHost = false
	if t.hostLeft {
		t.cancel(nil)
	}
}

func (t *turn) emitStart(call *Call) {
	start := call.clone()
	start.Cause, start.Result = "", "" // the error that stands until it ends
	t.emit(Event{Kind: EventToolStart, Call: &start})
}

func (t *turn) emitEnd(call *Call) { t.emit(Event{Kind: EventToolEnd, Call: new(call.clone())}) }

// Requests

// describe asks the engine what it can do, and prepares the requests for it.
func (t *turn) describe(ctx context.Context) error {
	for retries := 0; ctx.Err() == nil; retries++ {
		engine, err := t.agent.describe(ctx)
		t.use(engine)
		if err == nil || !worthRetrying(engineError(err), retries) {
			return err
		}
		t.waitToRetry(ctx, engineError(err), retries)
	}
	return ctx.Err()
}

// use decides what the requests to engine offer, and so which tools may run.
func (t *turn) use(engine provider.Engine) {
	a := t.agent
	grid := a.resolve(engine, nil)
	t.offered = nil
	if grid.Offer.App {
		t.offered = a.allowedTools()
	}
	if grid.Offer.ClientWeb {
		t.offered = slices.Concat(t.offered, a.webTools)
	}
	t.shared = provider.Request{System: prompt.System(grid, a.config.Instructions), ServerWeb: grid.Offer.ServerWeb}
	for _, tool := range t.offered {
		t.shared.Tools = append(t.shared.Tools, provider.ToolSpec{Name: tool.Spec.Name, Description: tool.Spec.Description, Schema: tool.Spec.Schema})
	}
	t.window = t.window.For(engine)
	t.update(func() { t.answer.Engine = engine })
}

// request returns the next request, and the ids of the results that it cuts.
func (t *turn) request() (req *provider.Request, cutIDs []string) {
	req, past := new(t.shared), t.past
	req.MustAnswer, req.Private = t.mode != mayCall, t.chat(t.messages).Private()
	if t.agent.config.Switches.AppToolsOff {
		past, req.Omitted.Withheld = history.Withhold(past, web.SearchTool, web.FetchTool)
	}
	if t.noOldImages || !t.answer.Engine.Images {
		past, req.Omitted.Images = history.WithholdImages(past)
	}
	cutIDs = t.window.Fit(req, past, t.messages)
	history.FrameReads(req)

	// The engine cannot resume its own tools once they are no longer on offer.
	paused := t.messages[len(t.messages)-1].Role == provider.RoleAssistant
	cannotResume := t.withdrew && (paused || len(history.OpenServerCalls(t.messages)) > 0)

	// Calls go as text to a model that cannot take them, or must make no more.
	switch start := len(req.Messages) - len(t.messages); {
	case t.answer.Engine.Guided: // its adapter does so in its own way
	case !t.answer.Engine.ClientTools && !req.ServerWeb:
		req.Messages = history.Plain(req.Messages)
	case t.mode == lastChance || cannotResume:
		req.Messages = append(req.Messages[:start], history.Plain(req.Messages[start:])...)
	}
	switch {
	case t.mode == lastChance:
		req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(history.AnswerNow))
	case cannotResume && paused:
		req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(history.ToolsGone))
	}
	return req, cutIDs
}

// send gets one whole reply. It retries an error that may pass, and for one
// that will not it changes the request, if some change can help.
func (t *turn) send(ctx context.Context) (provider.Reply, error) {
	var last provider.Fault
	for retries, shrinks := 0, 0; ctx.Err() == nil; {
		t.requests++
		if t.requests == maxRequests {
			t.mode = lastChance
		}
		req, cutIDs := t.request()
		t.update(func() {
			t.answer.Omitted = req.Omitted
			for _, call := range t.calls {
				call.Cut = !call.Server && slices.Contains(cutIDs, call.ID)
			}
		})
		t.emit(Event{Kind: EventRequest, Request: req})
		if ctx.Err() != nil {
			break
		}
		reply, err := t.receive(ctx, req)
		if err == nil {
			t.window.Accepted(req)
			return reply, nil
		}
		e, engine := engineError(err), t.answer.Engine
		switch {
		case ctx.Err() != nil || t.requests == maxRequests:
			return reply, err

		case e.Fault == provider.FaultNoTools && (engine.ClientTools || req.ServerWeb):
			t.discardReply()
			t.withdrawTools(ctx)

		case e.Fault == provider.FaultContextFull:
			if !t.shrink(req, e, len(reply.Message.Blocks) > 0, &shrinks) {
				return reply, err
			}
			t.discardReply()

		// An image that another engine took must not end the chat on this one.
		// Some servers fail on it with status 500.
		case (e.Fault == provider.FaultBadRequest || e.Fault == provider.FaultOverload && !worthRetrying(e, retries)) &&
			history.CountImages(req.Messages) > len(t.question.Images):
			t.discardReply()
			t.noOldImages = true

		case worthRetrying(e, retries):
			t.discardReply()
			t.waitToRetry(ctx, e, retries)
			retries++
			// A server that twice cannot parse its model's call never will.
			if e.Fault == provider.FaultBadReply && last == e.Fault && !engine.Guided {
				t.mode = lastChance
			}

		default:
			return reply, err
		}
		last = e.Fault
	}
	return provider.Reply{}, ctx.Err()
}

// shrink narrows the window after req was too large for it, and reports
// whether another try can work. It counts its tries in shrinks.
func (t *turn) shrink(req *provider.Request, e *provider.Error, midReply bool, shrinks *int) bool {
	for *shrinks < maxRetries {
		*shrinks++
		t.window.Shrink(req, e, midReply, *shrinks == maxRetries)
		if midReply || e.Retryable {
			return true
		}
		if next, _ := t.request(); !t.window.SameSize(req, next) {
			return true
		}
	}
	return false
}

// withdrawTools prepares the requests again, after the engine rejected the
// tools on offer.
func (t *turn) withdrawTools(ctx context.Context) {
	was := t.answer.Engine
	engine, err := t.agent.describe(ctx)
	if err != nil {
		engine = was
	}
	// An engine that has lost only its own web tools keeps the host's.
	if !was.ServerWeb || engine.ServerWeb {
		engine.ClientTools, engine.ServerWeb = false, false
	}
	t.use(engine)
	t.withdrew = true
}

func worthRetrying(e *provider.Error, retries int) bool {
	return e.Retryable && retries < maxRetries && e.RetryAfter <= maxWait
}

// waitToRetry announces another retry, and sleeps until it is due or ctx ends.
func (t *turn) waitToRetry(ctx context.Context, e *provider.Error, retries int) {
	if ctx.Err() != nil {
		return
	}
	wait := e.RetryAfter
	if wait <= 0 {
		wait = time.Duration(retries+1) * (375 + rand.N[time.Duration](125)) * time.Millisecond
	}
	t.agent.config.Logger.WarnContext(ctx, "retrying", "fault", e.Fault, "status", e.Status, "wait", wait)
	t.emit(Event{Kind: EventRetry, Failure: t.agent.retryFailure(e), Wait: wait})
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}

// Replies

// receive sends req and shows its reply as it streams. Until the reply is kept
// or discarded, the text that was shown stands for it.
func (t *turn) receive(ctx context.Context, req *provider.Request) (provider.Reply, error) {
	before := t.received
	reply, err := t.callProvider(ctx, req)
	t.setReceived(max(t.received, before+history.Bytes(reply.Message)))
	t.update(func() { t.answer.addUsage(reply.Usage) })
	if ctx.Err() != nil {
		return provider.Reply{}, ctx.Err()
	}
	reply.Message = history.Clean(reply.Message)
	if err != nil {
		// Show the rest of what arrived. A failed reply may be short of what
		// was streamed, so nothing is taken back.
		if rest, ok := strings.CutPrefix(reply.Message.Text(), string(t.replyText())); ok {
			t.show(rest)
		}
		return reply, err
	}
	if reply.Stop != provider.StopRefusal {
		t.catchUp(ctx, reply.Message)
	}
	return reply, ctx.Err()
}

// callProvider calls the Provider's Send, and turns its panic into an error.
func (t *turn) callProvider(ctx context.Context, req *provider.Request) (reply provider.Reply, err error) {
	defer func() {
		if !t.inHost {
			t.agent.reportPanic(ctx, recover(), &err)
		}
	}()
	sendCtx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	reply, err = t.agent.config.Provider.Send(sendCtx, req, func(d provider.Delta) {
		t.setReceived(t.received + len(d.Text))
		switch {
		case sendCtx.Err() != nil:
		case d.Kind == provider.DeltaText:
			t.show(clip.Valid(d.Text))
			// Once in each KiB of text, see whether the model is stuck.
			if text := t.replyText(); len(text)%1024 < len(d.Text) && markup.Loops(text) {
				hangUp()
			}
		case d.Kind == provider.DeltaThinking && d.Text != "":
			t.emit(Event{Kind: EventThinking, Text: clip.Valid(d.Text)})
		case d.Kind == provider.DeltaRetract && bytes.HasSuffix(t.replyText(), []byte(d.Text)):
			t.retract(len(d.Text))
		case d.Kind == provider.DeltaBlock && d.Block != nil:
			t.startEarly(ctx, d.Block)
			t.reportServerCall(d.Block)
		}
	})
	if sendCtx.Err() != nil && ctx.Err() == nil {
		return provider.Reply{Usage: reply.Usage}, nil // it was stuck, which counts as a blank reply
	}
	return reply, panicIfTypedNil(err)
}

func (t *turn) setReceived(bytes int) {
	t.received = bytes
	if bytes > maxReplyBytes {
		t.cancel(errRepliesTooLarge)
	}
}

// catchUp reports what the deltas left out of a whole reply, or got wrong.
func (t *turn) catchUp(ctx context.Context, m provider.Message) {
	if text, shown := m.Text(), t.replyText(); len(shown) > len(text) || text[:len(shown)] != string(shown) {
		t.retract(len(shown))
	}
	skip := len(t.replyText())
	for i := 0; i < len(m.Blocks) && ctx.Err() == nil; i++ {
		b := &m.Blocks[i]
		if b.Kind == provider.KindText {
			n := min(skip, len(b.Text))
			t.show(b.Text[n:])
			skip -= n
		}
		t.reportServerCall(b)
	}
}

// isAnswer reports whether reply has words for the trader, and not just calls
// written as text, a copy of the library's notices or one passage over and over.
func (t *turn) isAnswer(reply provider.Reply) bool {
	return !history.OnlyNotices(markup.Parse(reply.Message.Text(), t.shared.Tools).Text) && !markup.Loops(t.replyText())
}

func (t *turn) stopFor(answer provider.Reply) Stop {
	switch {
	case answer.Stop == provider.StopMaxTokens:
		return StopMaxTokens
	case t.answer.Rounds == MaxAgentToolRounds:
		return StopRoundLimit
	}
	return StopAnswered
}

// keepReply repairs the current reply and adds it to the history. If it asks
// for tools, that opens a round.
func (t *turn) keepReply(reply provider.Reply) *round {
	m := reply.Message
	asSent := slices.Clone(m.Blocks)
	r := &round{byID: map[string]*Call{}, cutOff: reply.Stop == provider.StopMaxTokens}
	r.badInput = t.callIDs.Repair(&m, t.messages)
	r.blocks = m.Blocks

	t.mu.Lock()
	defer t.mu.Unlock()
	t.listCalls(r, asSent)
	t.messages = history.AddReply(t.messages, m)
	if len(r.calls) > 0 {
		t.round = r
		t.answer.Rounds++
	} else {
		t.cancelEarlyCalls()
	}
	t.startNextReply()
	return r
}

// listCalls lists the calls of the current reply in the order, and at the
// places in the text, that its blocks give. Server calls were listed as they
// streamed, under the ids in asSent, which repair may have changed.
func (t *turn) listCalls(r *round, asSent []provider.Block) {
	streamed := slices.Clone(t.calls[t.keptCalls:])
	t.calls = t.calls[:t.keptCalls]
	asSent = slices.DeleteFunc(asSent, func(b provider.Block) bool { return b.Kind != provider.KindServerToolUse })
	offset, textEnd := t.keptText, len(t.text)-len(t.replyText())
	for i := range r.blocks {
		var call *Call
		switch b := &r.blocks[i]; b.Kind {
		case provider.KindText:
			textEnd += len(b.Text)
			offset = textEnd
		case provider.KindToolUse:
			call = newCall(b)
			r.calls, r.byID[b.ID] = append(r.calls, call), call
		case provider.KindServerToolUse:
			call = t.serverCalls[asSent[0].ID]
			delete(t.serverCalls, asSent[0].ID)
			asSent = asSent[1:]
		}
		if call != nil {
			call.Offset = offset
			t.calls = append(t.calls, call)
		}
	}
	for _, call := range streamed {
		if t.serverCalls[call.ID] == call { // a delta had it, and the reply does not
			call.Offset = len(t.text)
			t.calls = append(t.calls, call)
		}
	}
}

// discardReply drops the current reply: its text, and its early calls with
// their results. Its server calls stay listed, since they did happen.
func (t *turn) discardReply() {
	t.cancelEarlyCalls()
	t.retract(len(t.replyText()))
	t.abandonServerCalls(t.calls[t.keptCalls:], false)
	t.update(t.startNextReply)
}

func (t *turn) startNextReply() {
	t.keptText, t.keptCalls = len(t.text), len(t.calls)
	clear(t.serverCalls)
}

// Text

const betweenReplies = "\n\n"

// replyText returns the text that the current reply has shown so far.
func (t *turn) replyText() []byte {
	text := t.text[t.keptText:]
	if t.keptText > 0 && len(text) > 0 {
		return text[len(betweenReplies):]
	}
	return text
}

// show adds text to the current reply.
func (t *turn) show(text string) {
	if text == "" {
		return
	}
	if t.keptText > 0 && len(t.text) == t.keptText {
		text = betweenReplies + text
	}
	first := t.answer.FirstText
	if len(t.text) == 0 {
		first = t.agent.stamp()
	}
	t.update(func() { t.text, t.answer.FirstText = append(t.text, text...), first })
	t.emit(Event{Kind: EventText, Text: text})
}

// retract takes back the last n bytes of the current reply. If that is all of
// it, the blank line before it goes too.
func (t *turn) retract(n int) {
	if n == 0 {
		return
	}
	end := len(t.text) - n
	if n == len(t.replyText()) {
		end = t.keptText
	}
	removed := string(t.text[end:])
	t.update(func() {
		t.text = t.text[:end]
		if end == 0 {
			t.answer.FirstText = time.Time{}
		}
		for _, call := range t.calls[t.keptCalls:] {
			call.Offset = min(call.Offset, end)
		}
	})
	t.emit(Event{Kind: EventRetract, Text: removed})
}

// Calls

// startEarly starts a call while its reply still streams, if its tool allows
// that and the call needs no repair.
func (t *turn) startEarly(ctx context.Context, use *provider.Block) {
	if use.Kind != provider.KindToolUse || t.mode != mayCall || len(t.early) == maxCallsPerRound {
		return
	}
	input, err := history.Arguments(use.Input)
	early := earlyCall{use: provider.Block{ID: use.ID, Name: use.Name, Input: input}}
	tool := toolrun.Find(t.offered, use.Name)
	if call := newCall(&early.use); err == nil && tool != nil && tool.Spec.Early && t.callIDs.Free(use.ID) && t.earlyJob(call) == nil {
		early.job = t.start(ctx, call, t.messages)
	}
	t.early = append(t.early, early)
}

func (t *turn) earlyJob(call *Call) *toolrun.Job {
	for _, e := range t.early {
		if e.use.ID == call.ID && e.use.Name == call.Name && bytes.Equal(e.use.Input, call.Input) {
			return e.job
		}
	}
	return nil
}

func (t *turn) cancelEarlyCalls() {
	for _, e := range t.early {
		if e.job != nil {
			e.job.Cancel()
		}
	}
	t.early = t.early[:0]
}

// jobFor returns the job that runs a call of the open round: the one that was
// started early, or else a new one.
func (t *turn) jobFor(ctx context.Context, call *Call) *toolrun.Job {
	if job := t.earlyJob(call); job != nil {
		return job
	}
	if call.Read {
		return t.start(ctx, call, t.messages)
	}
	return t.start(ctx, call, t.messages[:len(t.messages)-1])
}

// toolFor returns the tool that a call may run, or nil.
func (t *turn) toolFor(call *Call) *toolrun.Tool {
	if call.Read { // it needs no model that can call tools
		return toolrun.Find(t.agent.appTools, call.Name)
	}
	return toolrun.Find(t.offered, call.Name)
}

// markIfRepeated tells the model when it has made a call in two earlier rounds.
func (t *turn) markIfRepeated(call Call) Call {
	if call.Cause != "" && call.Cause != CauseFailed {
		return call
	}
	var earlier []*Call
	for _, c := range t.calls {
		if c.Name == call.Name && !c.Server && t.round.byID[c.ID] == nil && toolrun.SameArguments(c.Input, call.Input) {
			earlier = append(earlier, c)
		}
	}
	if len(earlier) >= 2 {
		call.Result = toolrun.MarkRepeated(call.Result, earlier[len(earlier)-1].Result)
	}
	return call
}

// start runs the tool of a call that follows these messages.
func (t *turn) start(ctx context.Context, call *Call, messages []provider.Message) *toolrun.Job {
	a, tool, chat := t.agent, t.toolFor(call), t.chat(messages)
	var screen toolrun.Screen
	if !call.Read { // a read sends nothing that the model wrote
		screen = a.guard.Screen(chat, tool.Spec)
	}
	return toolrun.Runner{Timeout: a.config.ToolTimeout, Now: a.now, Logger: a.config.Logger}.Start(ctx, tool, tools.Call{
		ID: call.ID, Input: slices.Clone(call.Input), Now: a.now(),
		Seen: func(url string) bool { return seen.In(chat, url) },
	}, screen)
}

// chat returns the earlier turns, and after them these messages.
func (t *turn) chat(messages []provider.Message) privacy.Chat {
	return append(slices.Clip(t.past), messages)
}

// withResults returns the turn's messages, and after them the results of the
// open round as they stand.
func (t *turn) withResults() []provider.Message {
	if t.round == nil {
		return t.messages
	}
	return history.Add(t.messages, provider.RoleUser, t.round.results()...)
}

func (t *turn) closeRound() {
	t.cancelEarlyCalls() // those that the whole reply did not hold after all
	t.update(func() { t.messages, t.round = t.withResults(), nil })
}

// addNotice ends the last round's results with a notice.
func (t *turn) addNotice(text string) {
	t.update(func() { t.messages = history.Add(t.messages, provider.RoleUser, history.Notice(text)) })
}

// reportServerCall reports the start or the end of a call that the engine runs
// itself. Given the same block twice, it reports it once.
func (t *turn) reportServerCall(b *provider.Block) {
	id := clip.Valid(b.ID)
	switch call := t.openCalls[id]; {
	case b.Kind == provider.KindServerToolUse && call == nil && t.serverCalls[id] == nil:
		input, _ := history.Arguments(b.Input) // the engine judges its own arguments
		call = newCall(&provider.Block{Kind: b.Kind, ID: id, Name: clip.Valid(b.Name), Input: input})
		call.Offset, call.Started = len(t.text), t.agent.stamp()
		t.openCalls[id], t.serverCalls[id] = call, call
		t.update(func() { t.calls = append(t.calls, call) })
		t.emitStart(call)

	case b.Kind == provider.KindServerToolResult && call != nil:
		result := call.returned(b.Text, b.Sources)
		if b.IsError {
			result.Cause = CauseFailed
		}
		t.endServerCall(call, result)
	}
}

// abandonServerCalls ends those of calls that the engine has not finished.
func (t *turn) abandonServerCalls(calls []*Call, canceled bool) {
	for _, call := range calls {
		switch {
		case t.openCalls[call.ID] != call:
		case canceled:
			t.endServerCall(call, call.canceled())
		default:
			t.endServerCall(call, call.failed(CauseNoResult, "The engine gave no result for this call."))
		}
	}
}

func (t *turn) endServerCall(call *Call, result Call) {
	delete(t.openCalls, call.ID)
	result.Ended = t.agent.stamp()
	t.update(func() { *call = result })
	t.emitEnd(call)
}
