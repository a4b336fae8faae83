package worker_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"tocs/worker"
)

// A real Platform also has Upstream, Assets and Database, which this request does not reach.
func ExampleNew() {
	handler := worker.New(worker.Platform{Getenv: func(string) string { return "" }})

	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/llm/openai/chat?model=any", nil))
	fmt.Print(response.Code, " ", response.Body)
	// Output:
	// 401 {"error":{"code":"no_key","message":"This site has no key for OpenAI. Enter a key of your own.","source":"tocs"}}
}
