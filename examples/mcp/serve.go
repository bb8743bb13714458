package main

import (
	"context"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
)

const callTimeout = 20 * time.Second

var identity = &mcp.Implementation{Name: "sen", Version: "0.1.0"}

// newServer returns a server of the nine app tools. Its now gives the time in
// the trader's zone.
func newServer(sources app.Sources, now func() time.Time) *mcp.Server {
	server := mcp.NewServer(identity, nil)
	for _, tool := range app.Tools(sources) {
		spec := tool.Spec()
		server.AddTool(&mcp.Tool{
			Name:        spec.Name,
			Description: spec.Description,
			InputSchema: spec.Schema,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(spec.Internet)},
		}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			// A tool's error is a result, so that the client's model can read it.
			result, err := runTool(ctx, tool, tools.Call{Input: req.Params.Arguments, Now: now()})
			if err != nil {
				result.Text = err.Error()
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: err != nil}, nil
		})
	}
	return server
}

// runTool gives the call a deadline, and keeps a source's panic from ending the server.
func runTool(ctx context.Context, tool tools.Tool, call tools.Call) (result tools.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	defer func() {
		if recover() != nil { // its value could hold an account's id
			err = fmt.Errorf("%s panicked", tool.Spec().Name)
		}
	}()
	return tool.Run(ctx, call)
}
