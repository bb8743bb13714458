package jsonio_test

import (
	"encoding/json"
	"testing"

	"github.com/senzoukria/sen/provider/internal/jsonio"
)

// BenchmarkChunk shows what this package saves on one word of an answer.
func BenchmarkChunk(b *testing.B) {
	chunk := []byte(`{"id":"chatcmpl-z8ksXXur1P3urxd4","object":"chat.completion.chunk","created":1798550424,"model":"m",` +
		`"choices":[{"index":0,"delta":{"content":"delta "},"finish_reason":null}]}`)
	b.Run("struct", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var v struct {
				Choices []struct{ Delta struct{ Content string } }
			}
			if err := json.Unmarshal(chunk, &v); err != nil || v.Choices[0].Delta.Content != "delta " {
				b.Fatal(v, err)
			}
		}
	})
	b.Run("tokens", func(b *testing.B) {
		b.ReportAllocs()
		var d jsonio.Decoder
		for b.Loop() {
			d.Reset(chunk)
			if text := content(&d); d.Err() != nil || string(text) != "delta " {
				b.Fatal(text, d.Err())
			}
		}
	})
}

func content(d *jsonio.Decoder) (text []byte) {
	for name := range d.Members() {
		if string(name) != "choices" {
			continue
		}
		for range d.Elements() {
			for name := range d.Members() {
				if string(name) != "delta" {
					continue
				}
				for range d.Members() {
					text = d.Text()
				}
			}
		}
	}
	return text
}
