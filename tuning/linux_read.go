package tuning

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

const procCmdline = "/proc/cmdline"

// ReadLinux returns how a machine is tuned, from the proc and sys directories of
// fsys, such as os.DirFS("/"). It reads the knobs that this package knows, and
// the well-known kernel parameters, under the keys that [Parse] gives them.
//
// What cannot be read is left out. A knob that is the same on every CPU is one
// setting with no scope. Each setting's Text is the file that it was read from.
func ReadLinux(fsys fs.FS) (settings []Setting) {
	line, _ := readValue(fsys, procCmdline)
	for _, s := range bootParameters(line) {
		if s.Text = procCmdline; kernelParameterNames[s.Key] {
			settings = append(settings, s)
		}
	}
	for _, key := range kernel.Readable() {
		settings = append(settings, readKnob(fsys, key)...)
	}
	return settings
}

var bootField = plain.Pattern(`(?:"[^"]*"|\S)+`)

// bootParameters reads a running kernel's command line, up to what is for init.
func bootParameters(line string) []Setting {
	var p notesParser
	line, _, _ = strings.Cut(line, " -- ")
	for _, field := range bootField().FindAllString(line, -1) {
		p.kernelParameter(strings.ReplaceAll(field, `"`, ""))
	}
	return p.Settings
}

// readKnob returns a knob's setting on each device that has it.
func readKnob(fsys fs.FS, key string) (settings []Setting) {
	if s, ok := readSetting(fsys, kernel.SysctlPath(key)); ok {
		return []Setting{s}
	}
	pattern, ok := kernel.FilePath(key, "")
	if !ok {
		pattern, _ = kernel.FilePath(key, "*")
	}
	paths, _ := fs.Glob(fsys, strings.TrimPrefix(pattern, "/")) // it fails only on a malformed pattern
	for _, path := range paths {
		if s, ok := readSetting(fsys, "/"+path); ok && !plain.HasAnyPrefix(s.Scope, "loop", "ram", "zram") {
			settings = append(settings, s)
		}
	}
	differs := func(s Setting) bool { return s.Value != settings[0].Value }
	if len(settings) > 0 && strings.Contains(pattern, kernel.EveryCPU) && !slices.ContainsFunc(settings, differs) {
		settings[0].Scope, settings[0].Text = "", pattern
		return settings[:1]
	}
	return settings
}

func readSetting(fsys fs.FS, path string) (Setting, bool) {
	s, ok := settingAtPath(path)
	s.Value, _ = readValue(fsys, path)
	s.Text = path
	// A value that cannot be written, such as vm.dirty_bytes=0, says that the knob is not in use.
	knob, _ := kernel.Find(s.Key)
	return s, ok && s.Value != "" && knob.FaultAlways(s.Value) == ""
}

// readValue returns the text of a small file on one line. Of "always [madvise] never", it returns the choice.
func readValue(fsys fs.FS, path string) (string, error) {
	text, err := readFile(fsys, path, 64<<10)
	if _, choices, marked := strings.Cut(text, "["); marked && strings.HasPrefix(path, "/sys/") {
		text, _, _ = strings.Cut(choices, "]")
	}
	return plain.Squeeze(text), err
}

func readFile(fsys fs.FS, path string, maxSize int) (string, error) {
	name := strings.TrimPrefix(path, "/")
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait
		return "", &fs.PathError{Op: "read", Path: name, Err: errors.New("not a regular file")}
	}
	f, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(maxSize)))
	if len(data) == maxSize {
		return "", &fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}
	}
	return string(data), err
}
