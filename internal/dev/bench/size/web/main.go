// Web is the size of a host that also has the real searcher and fetcher.
package main

import (
	"github.com/senzoukria/sen/internal/dev/bench/size/host"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/duckduckgo"
	"github.com/senzoukria/sen/tools/web/fetch"
)

func main() {
	host.Main(web.Sources{Search: duckduckgo.New(duckduckgo.Config{}), Fetch: fetch.New(fetch.Config{})})
}
