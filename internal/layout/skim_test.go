package layout

import (
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
)

func skimsAsLexed(t *testing.T, text string, maxDepth int) {
	t.Helper()
	got, gotErr := new(Room).reduce(text, maxDepth, true)
	want, wantErr := new(Room).reduce(text, maxDepth, false)
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
		t.Fatalf("%.300q\nskimmed: %v, %v\n  lexed: %v, %v", text, got, gotErr, want, wantErr)
	}
}

func FuzzSkim(f *testing.F) {
	for _, page := range []string{
		`</p><td a="it's" b='x > y'>v`,       // each kind of quote inside the other
		`</p><td a=b'c>v<td d='e'>w`,         // a quote that opens nothing
		`</p><td a='b>v`,                     // one that is never closed
		`</p><textarea><td>v</textarea>w`,    // content that is no markup
		`</p><svg/>v<svg><td>w</svg>x`,       // foreign elements
		`</p>a < b<br />c</td >d<TD>e`,       // a bracket in text, spaces and capitals
		`</p><div><div><div><div><div>v`,     // too deep
		"</p><pre>a\n <b>b</b>\n</pre>c\n d", // line ends that count
	} {
		f.Add(page)
	}
	f.Fuzz(func(t *testing.T, page string) { skimsAsLexed(t, page, 4) })
}

func TestSkimAgreesWithLexerOnTagSoup(t *testing.T) {
	pieces := strings.Split(`<td|<tr|<div|<table|<pre|<li|<b|<h1|<title|<script|<svg|<xmp|<TD|<title>|</title>|<?|<!DOCTYPE|<td class='name'>|</td|</div|</table|</title|`+
		`</p>|</b>|<td>|<table/>|>|>|>|/>|<|</|<!--|-->| | a='x'| a="it's"| class='selected'| a=| a|'|"|=|/|v|&amp;|`+"\n|\x00", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		page := ""
		for range random.IntN(20) {
			page += pieces[random.IntN(len(pieces))]
		}
		skimsAsLexed(t, page, 2)
	}
}

func TestSkimAgreesWithLexerOnRealPages(t *testing.T) {
	for _, path := range testkit.CorpusGlob(t, "corpus/ssj/html", "*") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		skimsAsLexed(t, string(page), 512)
	}
}
