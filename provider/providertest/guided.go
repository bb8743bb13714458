package providertest

import (
	"reflect"
	"slices"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/providertest/internal/fake"
)

// A heldAnswer is a step that Respond gave when a choice was asked for. It waits
// for the request that goes on from that choice, since chats may run at once.
type heldAnswer struct {
	asked []provider.Message
	step  Step
}

// choose returns the step for a guided adapter's request for a choice.
func (p *Provider) choose(req *provider.Request, schema *fake.Schema) Step {
	nothing := Say(schema.Choice(nil))
	if p.answerIsNext() {
		return nothing
	}
	step := p.next(req)
	switch {
	case step.isAnswer():
		p.mu.Lock()
		defer p.mu.Unlock()
		p.held = append(p.held, heldAnswer{req.Messages, step})
		return nothing
	case step.hasCalls():
		step.Blocks = Say(schema.Choice(step.Blocks)).Blocks
		if step.Stop == provider.StopToolUse {
			step.Stop = provider.StopEnd
		}
	}
	return step
}

func (p *Provider) answerIsNext() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.script) > 0 && p.script[0].isAnswer()
}

// answer returns the step for any other request to a [Server].
func (p *Provider) answer(req *provider.Request) Step {
	beforeChoice := req.Messages[:max(len(req.Messages)-2, 0)]
	p.mu.Lock()
	for i, h := range slices.Backward(p.held) {
		if reflect.DeepEqual(h.asked, beforeChoice) {
			defer p.mu.Unlock()
			p.held = slices.Delete(p.held, i, i+1)
			return h.step
		}
	}
	p.mu.Unlock()
	return p.next(req)
}

// isAnswer reports whether s is for the request that follows an empty choice.
// A bare failure is for whichever request comes first.
func (s *Step) isAnswer() bool {
	return !s.Choice && !s.hasCalls() && (len(s.Blocks) > 0 || !s.fails())
}

func (s *Step) hasCalls() bool {
	return slices.ContainsFunc(s.Blocks, func(b provider.Block) bool { return b.Kind == provider.KindToolUse })
}
