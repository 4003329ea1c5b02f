package api

import (
	"errors"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

// stallTimeout is how long a client may leave a download unread.
const stallTimeout = time.Minute

var errAbandoned = errors.New("the client went away, or the process is stopping")

// givingFile describes an operation whose answer is a file.
func givingFile(op huma.Operation, mediaType string) huma.Operation {
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	op.Responses = map[string]*huma.Response{"200": {Description: "The file", Content: map[string]*huma.MediaType{mediaType: file}}}
	return op
}

// download answers with the file that write streams, once the tenant's other downloads
// leave room. A failure before its first byte is an ordinary error. A later one breaks
// the connection, so that the part is not taken for the whole.
func (s *server) download(from *caller, name, mediaType string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(request huma.Context) {
		response := from.echo.Response()
		file := &attachment{name, mediaType, response, http.NewResponseController(response.Writer)}
		err := s.gates.paced(request.Context(), from.tenant, file, write)
		_ = file.connection.SetWriteDeadline(time.Now().Add(stallTimeout))
		if err != nil && response.Committed {
			if request.Context().Err() != nil { // The error is that of whichever store was being read just then.
				err = errAbandoned
			}
			slog.Warn("a download was cut off", "tenant", from.tenant, "file", name, "error", err)
			panic(http.ErrAbortHandler)
		} else if err != nil {
			writeError(err, from.echo)
		}
	}}
}

// attachment is a file on its way to a client.
type attachment struct {
	name, mediaType string
	response        *echo.Response
	connection      *http.ResponseController
}

// Write gives each part its own deadline, since a whole file may take long, and long to begin.
func (a *attachment) Write(p []byte) (int, error) {
	if header := a.response.Header(); !a.response.Committed {
		header.Set(echo.HeaderContentType, a.mediaType)
		header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": a.name}))
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	}
	_ = a.connection.SetWriteDeadline(time.Now().Add(stallTimeout)) // If the deadline cannot be moved, the server's own holds.
	return a.response.Write(p)
}
