package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/senzoukria/sen/provider"
)

// bridge reaches an engine in another process, over the host's own IPC.
type bridge struct {
	call func(ctx context.Context, request []byte) (response []byte, err error)
}

func (bridge) Describe(context.Context) (provider.Engine, error) {
	return provider.Engine{Name: "Desk model", Local: true, ClientTools: true}, nil
}

// Send does not stream, so it has no progress to report.
func (b bridge) Send(ctx context.Context, req *provider.Request, _ func(provider.Delta)) (provider.Reply, error) {
	data, err := json.Marshal(req)
	if err != nil {
		return provider.Reply{}, err
	}
	if data, err = b.call(ctx, data); err != nil {
		return provider.Reply{}, &provider.Error{Fault: provider.FaultUnreachable, Retryable: true, Err: err}
	}
	var response struct {
		Reply provider.Reply  `json:"reply"`
		Err   *provider.Error `json:"err"`
	}
	if err := json.Unmarshal(data, &response); err != nil {
		return provider.Reply{}, &provider.Error{Fault: provider.FaultBadReply, Err: err}
	}
	if response.Err != nil {
		return response.Reply, response.Err
	}
	return response.Reply, nil
}

// A host's own transport needs two methods. Requests, replies and errors all
// survive JSON, so they can cross a process boundary as they are.
func ExampleProvider() {
	var p provider.Provider = bridge{call: func(_ context.Context, request []byte) ([]byte, error) {
		fmt.Printf("%s\n", request)
		return []byte(`{"reply": {"stop": "end", "message": {"role": "assistant",
			"blocks": [{"kind": "text", "text": "The point of control."}]}}}`), nil
	}}

	reply, err := p.Send(context.Background(), &provider.Request{
		System:   "Be brief.",
		Messages: []provider.Message{{Role: provider.RoleUser, Blocks: []provider.Block{{Kind: provider.KindText, Text: "POC?"}}}},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Message.Text())
	// Output:
	// {"system":"Be brief.","messages":[{"role":"user","blocks":[{"kind":"text","text":"POC?"}]}]}
	// The point of control.
}
