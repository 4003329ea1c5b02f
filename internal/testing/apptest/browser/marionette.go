package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// marionette is an engine that speaks Firefox's own protocol, which needs no driver
// program. It carries WebDriver's commands as JSON, each after its length and a colon.
type marionette struct {
	mu         sync.Mutex
	connection net.Conn
	reader     *bufio.Reader
}

type parameters map[string]any

func (m *marionette) connect(ctx context.Context, address string) (err error) {
	if m.connection, err = new(net.Dialer).DialContext(ctx, "tcp", address); err != nil {
		return err
	}
	m.reader = bufio.NewReader(m.connection)
	if _, err := m.receive(); err != nil { // its greeting
		return err
	}
	return m.do(ctx, "NewSession", parameters{})
}

// call sends a command, and returns the value of its answer.
func (m *marionette) call(ctx context.Context, command string, with parameters) (gjson.Result, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	deadline, _ := ctx.Deadline()
	_ = m.connection.SetDeadline(deadline) // If the connection is closed, the write says so.

	const request, id = 0, 1
	message, _ := json.Marshal([]any{request, id, "WebDriver:" + command, with}) // It is made of texts and numbers.
	if _, err := fmt.Fprintf(m.connection, "%d:%s", len(message), message); err != nil {
		return gjson.Result{}, err
	}
	answer, err := m.receive() // [kind, id, error, result]
	if failure := answer.Get("2"); failure.IsObject() {
		err = fmt.Errorf("%s: %s", command, failure.Get("message"))
	}
	if value := answer.Get("3.value"); value.Exists() {
		return value, err
	}
	return answer.Get("3"), err
}

func (m *marionette) do(ctx context.Context, command string, with parameters) error {
	_, err := m.call(ctx, command, with)
	return err
}

func (m *marionette) receive() (gjson.Result, error) {
	var length int
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return gjson.Result{}, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(m.reader, message)
	return gjson.ParseBytes(message), err
}

// openPrivateWindow makes a new window the one that takes commands. It keeps nothing once it is closed.
func (m *marionette) openPrivateWindow(ctx context.Context) error {
	window, err := m.call(ctx, "NewWindow", parameters{"type": "window", "private": true})
	if err != nil {
		return err
	}
	return m.do(ctx, "SwitchToWindow", parameters{"handle": window.Get("handle").Str})
}

// closeWindow goes back to the window that Firefox started with.
func (m *marionette) closeWindow(ctx context.Context) error {
	left, err := m.call(ctx, "CloseWindow", parameters{})
	if err != nil {
		return err
	}
	return m.do(ctx, "SwitchToWindow", parameters{"handle": left.Get("0").Str})
}

func (m *marionette) open(ctx context.Context, url string) error {
	return m.do(ctx, "Navigate", parameters{"url": url})
}

func (m *marionette) reload(ctx context.Context) error { return m.do(ctx, "Refresh", parameters{}) }

func (m *marionette) resize(ctx context.Context, screen Screen) error {
	return m.do(ctx, "SetWindowRect", parameters{"width": screen.Width, "height": screen.Height})
}

func (m *marionette) click(ctx context.Context, selector string) error {
	return m.doTo(ctx, selector, "ElementClick", parameters{})
}

func (m *marionette) sendKeys(ctx context.Context, selector, text string) error {
	const enter = "\ue007"
	return m.doTo(ctx, selector, "ElementSendKeys", parameters{"text": strings.ReplaceAll(text, "\r", enter)})
}

// doTo sends a command about the first match of a selector.
func (m *marionette) doTo(ctx context.Context, selector, command string, with parameters) error {
	element, err := m.call(ctx, "FindElement", parameters{"using": "css selector", "value": selector})
	if err != nil {
		return err
	}
	with["id"] = element.Get("element-*").String()
	return m.do(ctx, command, with)
}

func (m *marionette) evaluate(ctx context.Context, expression string) ([]byte, error) {
	value, err := m.call(ctx, "ExecuteScript", parameters{"script": "return (" + expression + ")"})
	return []byte(value.Raw), err
}
