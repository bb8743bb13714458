package wire_test

import (
	"testing"

	"github.com/senzoukria/sen/provider/internal/wire"
)

func TestRestatedArgumentsCountOnce(t *testing.T) {
	const want = `{"hours":24}`
	for _, fragments := range [][]string{{"null", want}, {"null", `{"hou`, `rs":24}`}, {want, "null"}, {`{"hours": 24}`, want}} {
		var a wire.Arguments
		for _, fragment := range fragments {
			a.Write([]byte(fragment))
		}
		if got := string(a.Input()); got != want {
			t.Errorf("%q: got %s, want %s", fragments, got, want)
		}
	}
}
