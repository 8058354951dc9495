package tuning

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// What advice and porting both need to know of a setting.

const keyOpenFiles = ulimitPrefix + "nofile"

// pool1G is a scope of [kernel.KeyPool].
const pool1G = "hugepages-1048576kB"

// A knobID is what makes two settings those of the same knob.
type knobID struct {
	layer                 Layer
	key, scope, condition string
}

// id takes a setting with no layer for one of the operating system.
func (s Setting) id() knobID { return knobID{cmp.Or(s.Layer, LayerOS), s.Key, s.Scope, s.Condition} }

// inKernel reports whether the setting is a file under /proc or /sys.
func (s Setting) inKernel() bool { return s.Method == MethodSysctl || s.Method == MethodSysfs }

// withMethod gives a setting of the operating system that was not made by Parse
// the method that its key implies.
func withMethod(s Setting) Setting {
	if s.Method != "" || (s.Layer != LayerOS && s.Layer != "") {
		return s
	}
	_, known := kernel.Find(s.Key)
	switch {
	case kernel.IsSysctlName(s.Key):
		s.Method, s.Key = MethodSysctl, kernel.SysctlKey(s.Key)
	case strings.HasPrefix(s.Key, ulimitPrefix):
		s.Method = MethodUlimit
	case s.Key == keyTunedProfile:
		s.Method = MethodTuned
	case known:
		s.Method = MethodSysfs
	}
	return s
}

// file returns where the kernel keeps the setting, or "". It may be a pattern.
func (s Setting) file() string {
	switch s.Method {
	case MethodSysctl:
		if s.Scope == "" {
			return kernel.SysctlPath(s.Key)
		}
	case MethodSysfs:
		if path, ok := kernel.FilePath(s.Key, s.Scope); ok {
			return path
		}
	case MethodModule:
		return "/sys/module/" + s.Scope + "/parameters/" + s.Key
	case MethodInterface:
		if name := map[string]string{"mtu": "mtu", "txqueuelen": "tx_queue_len"}[s.Key]; name != "" && s.Scope != "" {
			return netDir + s.Scope + "/" + name
		}
	}
	return ""
}

// unitOfMemory returns what a setting counts, or 0 if that is not memory.
func unitOfMemory(s Setting, hugePage hw.Bytes) hw.Bytes {
	knob, _ := kernel.Find(s.Key)
	switch {
	case s.Key == kernel.KeyPool:
		return pageSize(strings.TrimPrefix(s.Scope, "hugepages-"))
	case isPool(s) || s.Key == "hugepages":
		return hugePage
	}
	return knob.Unit
}

// bytesOf returns the memory that a setting stands for, or 0. Of several numbers, the last is the greatest.
func bytesOf(s Setting, hugePage hw.Bytes) float64 {
	_, value := cutOperator(lastField(s.Value))
	n, _ := strconv.ParseUint(value, 0, 64) // its greatest, if out of range
	return float64(n) * float64(unitOfMemory(s, hugePage))
}

// isPool reports whether a setting is the size of a pool of huge pages.
func isPool(s Setting) bool { return strings.Contains(s.Key, "nr_hugepages") }

func defaultHugePage(settings []Setting) hw.Bytes {
	s, _ := lastWithKey(settings, "default_hugepagesz", "")
	return cmp.Or(pageSize(s.Value), kernel.HugePage)
}

// pageSize reads "1G", "2 MB" or "2048kB", and returns 0 for anything else.
func pageSize(text string) hw.Bytes {
	number, unit := cutQuantity(text)
	n, err := strconv.ParseUint(number, 10, 31)
	if err != nil {
		return 0
	}
	return hw.Bytes(n) * map[string]hw.Bytes{"K": hw.KiB, "M": hw.MiB, "G": hw.GiB}[measureOf(unit)]
}

// cutOperator splits tuned's ">1024", which only raises a value, and "<1024",
// which only lowers it. Other values have no operator.
func cutOperator(value string) (operator, number string) {
	if plain.HasAnyPrefix(value, ">", "<") && isInteger(value[1:]) {
		return value[:1], value[1:]
	}
	return "", value
}

// isComputed reports whether text holds what a shell or tuned would expand.
func isComputed(text string) bool { return strings.ContainsAny(text, "$`") }

func isLimit(value string) bool {
	return consistsOf(value, isDigit) || isOneOf(value, "unlimited", "hard", "soft")
}

// exceedsLimit reports whether one value of ulimit is known to be above another.
func exceedsLimit(value, limit string) bool {
	most, err := strconv.ParseUint(limit, 10, 64)
	n, _ := strconv.ParseUint(value, 10, 64) // 0 for a word
	return err == nil && (n > most || value == "unlimited")
}

// clip shortens a stranger's text for a message.
func clip(s string) string { return plain.Shorten(s, 200) }
