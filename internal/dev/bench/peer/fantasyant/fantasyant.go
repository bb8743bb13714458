// Package fantasyant is fantasy with its Anthropic provider.
package fantasyant

import (
	"charm.land/fantasy/providers/anthropic"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/peer/fantasyloop"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// New builds the client and the loop.
func New(c peer.Config) peer.Run {
	return fantasyloop.New(c, peer.Must(anthropic.New(anthropic.WithAPIKey("none"), anthropic.WithBaseURL(workload.BaseURL), anthropic.WithHTTPClient(c.Client))))
}
