package tuning

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// MergeProfile returns a profile of tuned with its include= chain written in, as
// tuned merges it: a later profile overrides each option of a section of the same
// name. Other text is returned as it is.
//
// An included profile is looked for in folders, then under /etc/tuned and
// /usr/lib/tuned on the machine, which is a root directory. Each is read once, so
// a loop ends. For one that is not found the error wraps [fs.ErrNotExist], and
// the text holds the others.
func MergeProfile(text string, machine fs.FS, folders ...fs.FS) (string, error) {
	m := merger{machine: machine, folders: slices.Clone(folders), seen: map[string]bool{}, sections: map[string][]string{}}
	for _, dir := range []string{"etc/tuned/profiles", "etc/tuned", "usr/lib/tuned/profiles", "usr/lib/tuned"} {
		if folder, err := fs.Sub(machine, dir); err == nil {
			m.folders = append(m.folders, folder)
		}
	}
	m.names = []string{"", "variables"} // variables come before their uses
	if m.merge(text); !m.included {
		return text, nil
	}
	var merged []string
	for _, name := range m.names {
		if name != "" {
			merged = append(merged, "["+name+"]")
		}
		merged = append(merged, m.sections[name]...)
	}
	return strings.Join(merged, "\n"), errors.Join(m.errs...)
}

const (
	maxProfiles     = 100
	maxProfileBytes = 1 << 20
)

type merger struct {
	machine  fs.FS
	folders  []fs.FS
	seen     map[string]bool     // by text, since a profile may include another of its own name
	names    []string            // of the sections, in order
	sections map[string][]string // their lines, oldest first
	included bool
	errs     []error
}

func (m *merger) merge(text string) {
	m.seen[strings.TrimSpace(text)] = true
	own, section := map[string][]string{}, ""
	var order []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, value, _ := cutTunedOption(line)
		switch name, isHeading := cutSectionName(line); {
		case isHeading:
			section, order = name, append(order, name)
		case key == "include" && section == "main":
			m.include(value)
		case key == "include" && section == "variables":
			own[section] = append(own[section], m.variables(line, value)...)
		default:
			own[section] = append(own[section], line)
		}
	}
	for _, name := range append(order, "") {
		if _, known := m.sections[name]; !known && name != "" && name != "variables" {
			m.names = append(m.names, name)
		}
		m.sections[name] = override(m.sections[name], own[name])
		delete(own, name)
	}
}

func (m *merger) variables(line, file string) []string {
	text, err := readFile(m.machine, file, maxProfileBytes)
	if m.included = true; err != nil || !strings.HasSuffix(file, ".conf") {
		return []string{line} // which leaves the variables before it unknown
	}
	return strings.Split(text, "\n")
}

func (m *merger) include(list string) {
	m.included = true
	for name := range strings.FieldsSeq(commasToBlanks.Replace(list)) {
		name, optional := strings.CutPrefix(name, "-")
		if err := m.find(name); err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) && len(m.errs) < maxProfiles {
			m.errs = append(m.errs, fmt.Errorf("the included profile %s: %w", clip(name), err))
		}
	}
}

func (m *merger) find(name string) error {
	folders, outcome := m.folders, fs.ErrNotExist
	if path.IsAbs(name) {
		folders = []fs.FS{m.machine}
	}
	for _, folder := range folders {
		switch text, err := readFile(folder, name+"/tuned.conf", maxProfileBytes); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		case err != nil:
			return err
		case len(m.seen) == maxProfiles:
			return fmt.Errorf("%w: more than %d profiles", ErrTooLarge, maxProfiles)
		case m.seen[strings.TrimSpace(text)]:
			outcome = nil
		default:
			m.merge(text)
			return nil
		}
	}
	return outcome
}

// override returns the older lines of a section that the newer do not set, drop or replace, and then the newer.
func override(older, newer []string) []string {
	if len(newer) == 0 {
		return append(older, "")
	}
	gone := map[string]bool{}
	for _, line := range newer {
		key, value, _ := cutTunedOption(line)
		if gone[key] = true; key == "replace" && isTunedTrue(value) {
			return newer
		} else if key == "drop" {
			maps.Copy(gone, wordSet(commasToBlanks.Replace(value)))
		}
	}
	return append(slices.DeleteFunc(older, func(line string) bool {
		key, _, _ := cutTunedOption(line)
		return key != "" && gone[key]
	}), newer...)
}
