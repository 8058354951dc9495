package decode

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"pgregory.net/rapid"
)

func TestText(t *testing.T) {
	full := strings.Repeat("a", ChunkSize-1)
	for _, c := range []struct {
		reason, saved, want string
		named               encoding.Encoding
	}{
		{"nothing is guessed", "M\xfcller, Müller", "M\ufffdller, Müller", nil},
		{"a named encoding", "M\xfcller \x96 1", "Müller – 1", charmap.Windows1252},
		{"one of several bytes", "\xb2\xe2\xca\xd4", "测试", simplifiedchinese.GBK},
		{"a mark overrides the name", "\ufeffü", "ü", charmap.Windows1252},
		{"UTF-16", "\xfe\xff\x6e\x2c\x00a", "測a", nil},
		{"line ends", "a\r\nb\rc\r\r\nd\u2028e", "a\nb\nc\nd\ne", nil},
		{"spaces, hyphens and invisible characters", "\ufeffa\u00a0b\u200bc\u2212d\n1\u200c2", "a bc-d\n12", nil},
		{"a Persian name keeps its non-joiner", "داده\u200cپرداز", "داده\u200cپرداز", nil},
		{"colours go, and other escapes stay", "\x1b[1;31ma\x1b[2Jb", "a\x1b[2Jb", nil},
		{"no part of a split figure is left", "7,1\xa0024,8 and 5\xb5s and 16 \xd7 32 GB", "7,?\ufffd???,8 and ?\ufffd? and ?? \ufffd ?? GB", nil},
		{"nor a factor, or a unit that implies a figure", "2\xa0x 960GB, 1\x81@x 4 TB, 2 \xd7 25 GbE", "?\ufffd? ?????, ?\ufffd@? ? TB, ? \ufffd ?? ???", nil},
		{"a figure beside such bytes stays", "Xeon\xae 6248 \x96 2.5 GHz, 64\xba\xcb", "Xeon\ufffd 6248 \ufffd 2.5 GHz, 64\ufffd\ufffd", nil},
		{"a character across chunks", full + "ü", full + "ü", nil},
		{"a line end across chunks", full + "\r\nb", full + "\nb", nil},
	} {
		got, err := io.ReadAll(New(iotest.HalfReader(strings.NewReader(c.saved)), Options{Encoding: c.named}))
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %.60q, %v", c.reason, got, err)
		}
	}
}

func TestFastPathAgreesWithPlainCode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Repeat("a", rapid.IntRange(0, 100).Draw(t, "ASCII")) + string(rapid.SliceOf(rapid.Byte()).Draw(t, "rest"))
		want := 0
		for want < len(s) && s[want] < utf8.RuneSelf {
			want++
		}
		if got := asciiPrefix(s); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	})
}
