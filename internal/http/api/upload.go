package api

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"tombola/internal/service/codes"
	"tombola/internal/sheet"
	"tombola/lottery"
)

// uploadStall is how long a client may send nothing of a file.
const uploadStall = 30 * time.Second

// Uploading holds what every import takes beside its file and the options for reading it.
type Uploading struct {
	DryRun   bool   `query:"dry_run" doc:"Reads the file and answers as the import would, but stores nothing."`
	FileName string `query:"file_name" maxLength:"255" doc:"Kept in the list of imports."`
}

// takingFile describes an operation whose body is a file.
func takingFile(op huma.Operation) huma.Operation {
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	op.RequestBody = &huma.RequestBody{
		Required: true, Description: "The file itself, not a form. Its content tells what kind it is.",
		Content: map[string]*huma.MediaType{"text/csv": file, "text/plain": file, sheet.XLSXType: file},
	}
	return op
}

// upload returns the request's body, which may take as long as it keeps arriving.
// The charset of its Content-Type stands in for a missing encoding option.
func (u Uploading) upload(from *caller, options *sheet.Options) (codes.Upload, error) {
	request, response := from.echo.Request(), from.echo.Response().Writer
	mediaType, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type")) // The content tells the rest.
	switch {
	case mediaType == "multipart/form-data":
		return codes.Upload{}, lottery.Errorf(lottery.Malformed, "send the file itself as the body, not a form; with curl, use --data-binary @FILE")
	case request.ContentLength > sheet.MaxFileBytes:
		return codes.Upload{}, &http.MaxBytesError{Limit: sheet.MaxFileBytes}
	}
	options.Encoding = cmp.Or(options.Encoding, parameters["charset"])
	content := upload{request.Body, http.NewResponseController(response)}
	return codes.Upload{Content: content, Name: u.FileName, Author: from.author, DryRun: u.DryRun}, nil
}

// upload is a body that moves the connection's deadline on as it is read.
type upload struct {
	body       io.Reader
	connection *http.ResponseController
}

func (u upload) Read(p []byte) (int, error) {
	// Where it cannot be moved, the server's own deadline holds.
	_ = u.connection.SetReadDeadline(time.Now().Add(uploadStall))
	n, err := u.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", lottery.Errorf(lottery.Malformed, "the file did not arrive whole, and nothing was added; send it again"), err)
	}
	return n, err
}
