//go:build unix

package worker_test

import (
	"bufio"
	"context"
	"database/sql"
	"flag"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	_ "modernc.org/sqlite"

	"tocs/worker"
)

var onWrangler = flag.Bool("wrangler", false, "test the built Worker in wrangler's runtime, not the native handler")

// visitorHeader is how Cloudflare names the client. A local runtime believes it.
const visitorHeader = "Cf-Connecting-Ip"

type vars map[string]string

// site is a running server, with a mock in the place of every provider.
type site struct {
	url      string
	provider *mockProvider
	vars     vars
	data     string
	log      lockedBuffer
	stop     func()
}

func newSite(t testing.TB, settings vars) *site {
	t.Helper()
	s := &site{provider: newMockProvider(t), data: t.TempDir(), vars: vars{}}
	for _, id := range []string{"OPENAI", "ANTHROPIC", "GEMINI", "OPENAI_COMPATIBLE"} {
		s.vars["TOCS_"+id+"_BASE_URL"] = s.provider.url + "/" + strings.ToLower(id)
	}
	for name, value := range settings {
		s.vars[name] = value
	}
	s.start(t)
	t.Cleanup(func() { s.stop() })
	return s
}

func (s *site) start(t testing.TB) {
	if *onWrangler {
		s.startWrangler(t)
	} else {
		s.startNative(t)
	}
}

func (s *site) restart(t testing.TB) {
	s.stop()
	s.url = ""
	s.start(t)
}

func (s *site) startNative(t testing.TB) {
	db, err := sql.Open("sqlite", filepath.Join(s.data, "tocs.db")+"?_pragma=synchronous(off)")
	check(t, err)
	db.SetMaxOpenConns(1)
	shell := `<!doctype html><head><title>Playground</title><meta name="description" content="Generic"></head><script src="assets/app.js"></script>`
	handler := worker.New(worker.Platform{
		Getenv:   func(name string) string { return s.vars[name] },
		Upstream: &http.Transport{},
		Assets:   http.NewFileTransportFS(fstest.MapFS{"index.html": {Data: []byte(shell)}}),
		Database: sqlite{db},
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if visitor := r.Header.Get(visitorHeader); visitor != "" {
			r.RemoteAddr = visitor
		}
		handler.ServeHTTP(w, r)
	}))
	log.SetOutput(&s.log)
	s.url, s.stop = server.URL, func() {
		server.Close()
		db.Close()
	}
}

func (s *site) startWrangler(t testing.TB) {
	// Naming an env file keeps wrangler from reading a developer's .dev.vars.
	wrangler := exec.Command("../scripts/wrangler-dev.sh", "0", s.data, "--env-file", os.DevNull)
	for name, value := range s.vars {
		wrangler.Args = append(wrangler.Args, "--var", name+":"+value)
	}
	wrangler.Env = append(os.Environ(), "FORCE_COLOR=0")
	wrangler.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that stop reaches its children
	stdout, err := wrangler.StdoutPipe()
	check(t, err)
	wrangler.Stderr = &s.log
	logged := len(s.log.String())
	check(t, wrangler.Start())
	s.stop = sync.OnceFunc(func() {
		_ = syscall.Kill(-wrangler.Process.Pid, syscall.SIGTERM)
		_ = wrangler.Wait()
	})

	defer time.AfterFunc(time.Minute, s.stop).Stop()
	for lines := bufio.NewScanner(io.TeeReader(stdout, &s.log)); lines.Scan(); {
		if _, address, ready := strings.Cut(lines.Text(), "Ready on "); ready {
			s.url = address
			break
		}
	}
	go func() { _, _ = io.Copy(&s.log, stdout) }()
	// Wrangler lists its variables. Without them, calls would go to the real providers.
	if s.url == "" || strings.Count(s.log.String()[logged:], "_BASE_URL") < 4 {
		s.stop()
		t.Fatalf("wrangler did not start with the mock's address; has ./build.sh build run?\n%s", &s.log)
	}
}

type sqlite struct{ *sql.DB }

func (db sqlite) Query(ctx context.Context, statement string, args ...any) ([][]string, error) {
	rows, err := db.QueryContext(ctx, statement, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	var table [][]string
	for rows.Next() {
		row, targets := make([]string, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		table = append(table, row)
	}
	return table, rows.Err()
}

type lockedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
