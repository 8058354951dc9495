package host

import (
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/internal/plain"
)

const (
	cpuDir  = "sys/devices/system/cpu"
	nodeDir = "sys/devices/system/node"
)

// files reads the kernel's files. One that cannot be read is taken to be empty.
type files struct{ fsys fs.FS }

func (f files) text(path string) string {
	const maxSize = 32 << 20                                                        // twice the cpuinfo of the largest machine
	if info, err := fs.Stat(f.fsys, path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait
		return ""
	}
	file, err := f.fsys.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize))
	if err != nil || len(data) == maxSize {
		return ""
	}
	return strings.Trim(string(data), " \t\r\n\x00") // a device tree ends its strings with NUL
}

// number returns the figure in a file, or 0.
func (f files) number(path string) int64 { return positive(f.text(path)) }

// set reads the first of a list and a mask that is there. Old kernels have only the mask.
func (f files) set(list, mask string) cpuset.Set {
	if s := cpuset.Parse(f.text(list)); s != nil {
		return s
	}
	return cpuset.ParseMask(f.text(mask))
}

// numbered returns each N for which a folder has an entry named prefix, N, suffix.
func (f files) numbered(dir, prefix, suffix string) cpuset.Set {
	entries, _ := fs.ReadDir(f.fsys, dir)
	var numbers []int
	for _, e := range entries {
		n, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimPrefix(e.Name(), prefix), suffix), 10, 31)
		if err == nil {
			numbers = append(numbers, int(n))
		}
	}
	return cpuset.Of(numbers...)
}

func cpuFile(cpu int, name string) string { return cpuDir + "/cpu" + strconv.Itoa(cpu) + "/" + name }

// fields reads lines of "name: value". The first of a name counts.
func fields(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		name, value, ok := strings.Cut(line, ":")
		if name = plain.Squeeze(name); ok && values[name] == "" {
			values[name] = plain.Squeeze(value)
		}
	}
	return values
}

// positive reads a whole number, or returns 0. The bound keeps sums from overflowing.
func positive(text string) int64 {
	n, err := strconv.ParseUint(text, 10, 53)
	if err != nil {
		return 0
	}
	return int64(n)
}

// kibibytes reads "2048 kB" or "32K", or returns 0.
func kibibytes(text string) hw.Bytes {
	digits := strings.TrimRight(text, " kKB")
	n, err := strconv.ParseUint(digits, 10, 43)
	if err != nil || digits == text {
		return 0
	}
	return hw.Bytes(n) * hw.KiB
}
