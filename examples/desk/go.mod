module github.com/senzoukria/sen/examples/desk

go 1.26.0

require (
	github.com/chromedp/cdproto v0.160.1
	github.com/chromedp/chromedp v0.24.0
	github.com/google/go-cmp v0.7.0
	github.com/senzoukria/sen v0.0.0
	github.com/yuin/goldmark v1.8.7
)

require (
	github.com/go-json-experiment/json v1.27.2 // indirect
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/senzoukria/sen => ../..
