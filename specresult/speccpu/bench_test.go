package speccpu_test

import (
	"os"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
)

// BenchmarkText reads real text reports through the front door. The target is
// that a byte of SPEC CPU costs at most twice a byte of SPECpower.
func BenchmarkText(b *testing.B) {
	for _, set := range []struct{ name, pattern string }{
		{"power", "ssj/text/*"},
		{"cpu2017-published", "cpu/2017/altered/*/*.txt"},
		{"cpu2017-own", "cpu/2017/own/arshv27/*.txt"},
		{"hpc2021", "hpc/*/*.txt"},
		{"cpu2026-omp2012-csv", "cpu-more/*"},
		{"cpu2006-own", "cpu/2006/own/*/*.txt"},
	} {
		b.Run(set.name, func(b *testing.B) {
			var texts []string
			var size int64
			for _, path := range testkit.CorpusGlob(b, "corpus", set.pattern) {
				data, err := os.ReadFile(path)
				if err != nil {
					b.Fatal(err)
				}
				texts, size = append(texts, string(data)), size+int64(len(data))
			}
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				for _, text := range texts {
					if _, err := disclosure.Parse(strings.NewReader(text)); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
