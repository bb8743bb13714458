// Package fantasyoai is fantasy with its OpenAI-compatible provider.
package fantasyoai

import (
	"charm.land/fantasy/providers/openaicompat"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/fantasyloop"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// New builds the client and the loop.
func New(c peer.Config) peer.Run {
	return fantasyloop.New(c, peer.Must(openaicompat.New(openaicompat.WithAPIKey("none"), openaicompat.WithBaseURL(workload.BaseURL), openaicompat.WithHTTPClient(c.Client))))
}
