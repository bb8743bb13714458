// Agent is the size of a host with the agent and all four adapters.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/size/host"
	"github.com/senzoukria/sen/tools/web"
)

func main() { host.Main(web.Sources{}) }
