package dispatch

import (
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// mail reads the reports in a saved mail or an MHTML page, or one that a reply
// quotes. It reports whether it found any.
func (r Reader) mail(in *specresult.Input, yield yielder) bool {
	head := in.Head()
	if strings.HasPrefix(strings.TrimSpace(head), "<") { // a page has no header, and escapes the marks of a quotation
		return false
	}
	header, _, _ := strings.Cut(head[:min(len(head), 16<<10)], "\n\n")
	isMIME := plain.ContainsAny(strings.ToLower(header), "mime-version:", "content-transfer-encoding:")
	if !isMIME && !hasQuote(head) {
		return false
	}
	text, err := in.Text()
	if err != nil {
		return false
	}
	m := message{Reader: r, path: in.Path(), partsLeft: 32, yield: yield}
	if isMIME {
		if strings.HasPrefix(text, "From ") { // as a mailbox has it
			_, text, _ = strings.Cut(text, "\n")
		}
		if saved, err := mail.ReadMessage(strings.NewReader(text)); err == nil && m.part(textproto.MIMEHeader(saved.Header), saved.Body) {
			return true
		}
	}
	return hasQuote(head) && m.text(in)
}

// message is a mail that is being read. Its methods report whether they found a result.
type message struct {
	Reader
	path      string
	partsLeft int // a saved page has its text first
	yield     yielder
}

// part reads the parts that are encoded. Any other can be read where it stands, with its true lines.
func (m *message) part(header textproto.MIMEHeader, body io.Reader) (taken bool) {
	if kind, params, _ := mime.ParseMediaType(header.Get("Content-Type")); strings.HasPrefix(kind, "multipart/") {
		parts := multipart.NewReader(body, params["boundary"])
		for part, err := parts.NextRawPart(); err == nil && m.partsLeft > 0; part, err = parts.NextRawPart() {
			m.partsLeft--
			if taken = m.part(part.Header, part) || taken; taken && kind == "multipart/alternative" {
				break // they hold the same report
			}
		}
		return taken
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	default:
		return false
	}
	in, err := m.input(body, m.path)
	return err == nil && m.text(in)
}

// text reads a body without its quotation marks, unless the writer's own lines hold a result. Lines keep their numbers.
func (m *message) text(in *specresult.Input) bool {
	if text, _ := in.Text(); hasQuote(text) {
		var own, all strings.Builder
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(line, ">") {
				own.WriteString(line)
			}
			for strings.HasPrefix(line, ">") {
				line = strings.TrimPrefix(line[1:], " ")
			}
			all.WriteString(line)
		}
		if unquoted, err := specresult.NewInput(strings.NewReader(all.String()), m.path, m.Limits); err == nil && !m.detects(own.String()) {
			in = unquoted
		}
	}
	return m.offer(in, false, func(result specresult.Result, err error) bool {
		goOn := m.yield(result, err)
		if !goOn {
			m.partsLeft = 0
		}
		return goOn
	})
}

// hasQuote reports whether a text quotes enough lines to hold a result.
func hasQuote(text string) bool {
	const leastLines = 3
	return strings.Count(text, "\n>") >= leastLines
}

// detects reports whether a format other than a fallback accepts a text. One that
// panics counts, so that it is offered the input and its panic is reported.
func (r Reader) detects(text string) (accepted bool) {
	defer func() { accepted = recover() != nil || accepted }()
	return slices.ContainsFunc(r.Formats, func(f specresult.Format) bool { return !f.Fallback && f.Detect != nil && f.Detect(text) })
}
