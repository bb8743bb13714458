package providertest_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	pt "github.com/senzoukria/sen/provider/providertest"
)

func TestServersRefuseASchemaThatMakesNoGrammar(t *testing.T) {
	const completion = `"response_format":{"type":"json_schema","json_schema":{"name":"n","schema":SCHEMA}}`
	for d, field := range map[pt.Dialect]string{pt.Ollama: `"format":SCHEMA`, pt.LlamaCPP: completion, pt.OpenAI: completion} {
		for schema, taken := range map[string]bool{
			`{"properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{}}}`: true,
			`{"properties":{"a":{"$ref":"#/$defs/a","$defs":{"a":{}}}}}`: false,
			`{"items":{"anyOf":[{"pattern":"^a$"}]}}`:                    true,
			`{"items":{"anyOf":[{"pattern":"a"}]}}`:                      false,
			`"yaml"`:                                                     false,
		} {
			body := `{"model":"m","stream":true,"messages":[{"role":"user","content":"Hi"}],` + strings.Replace(field, "SCHEMA", schema, 1) + `}`
			server, response := pt.NewServer(d, pt.New(pt.Say("Hello."))), httptest.NewRecorder()
			server.ServeHTTP(response, httptest.NewRequest(http.MethodPost, chatPaths[d], strings.NewReader(body)))
			if (response.Code == http.StatusOK) != taken || (len(server.Refusals()) == 0) != taken {
				t.Errorf("%s, %s: status %d, refusals %v", d, schema, response.Code, server.Refusals())
			}
		}
	}
}
