package specresult

import "github.com/disclosure/disclosure/internal/decode"

// Limits bound what one input may cost. Past a limit, reading stops with
// [ErrTooLarge]. A field that is zero or less takes its default.
type Limits struct {
	// FileBytes bounds a file after decompression, and each result in a stream
	// of stored results. It does not bound a table. The default is 32 MiB.
	FileBytes int64
	// ArchiveBytes bounds what a zip or tar archive unpacks to, with the archives inside it.
	// The default is 256 MiB.
	ArchiveBytes int64
	// Lines bounds the lines of a file, and the objects in a stored result, since
	// each costs memory however short it is. It does not bound a table. The default is 1,000,000.
	Lines int
	// RowBytes bounds a row of a table. The default is 1 MiB.
	RowBytes int
	// HTMLDepth bounds how deep elements nest, in XML as well as HTML. The default is 512.
	HTMLDepth int
	// Digits bounds the digits of a number. The default is 40, and the most is 1000.
	Digits int
	// CPUList bounds how many CPUs or nodes one binding names. The default is 65536.
	CPUList int
	// Items bounds each kind of thing that one result lists: its JVM arguments, its
	// settings, its properties, its load points, and the elements of its page.
	// The default is 100,000.
	Items int
}

// maxDigits keeps arithmetic cheap, and lets any stored number be read back.
const maxDigits = 1000

func (l Limits) withDefaults() Limits {
	return Limits{
		FileBytes:    orDefault(l.FileBytes, 32<<20),
		ArchiveBytes: orDefault(l.ArchiveBytes, decode.DefaultArchiveBytes),
		Lines:        orDefault(l.Lines, 1_000_000),
		RowBytes:     orDefault(l.RowBytes, 1<<20),
		HTMLDepth:    orDefault(l.HTMLDepth, 512),
		Digits:       l.digits(),
		CPUList:      orDefault(l.CPUList, 1<<16),
		Items:        orDefault(l.Items, 100_000),
	}
}

func (l Limits) digits() int { return min(orDefault(l.Digits, 40), maxDigits) }

func orDefault[T int | int64](limit, fallback T) T {
	if limit > 0 {
		return limit
	}
	return fallback
}
