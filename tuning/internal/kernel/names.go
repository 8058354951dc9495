package kernel

import (
	"maps"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// IsSysctlName reports whether name, with dots or slashes, is in one of the
// trees of /proc/sys.
func IsSysctlName(name string) bool {
	i := strings.IndexAny(name, "./")
	if i < 0 || strings.TrimRight(name, "./_-") != name {
		return false
	}
	switch tree, rest := name[:i], name[i+1:]; tree {
	case "vm", "kernel", "net", "fs", "sunrpc", "abi":
		// Not the site kernel.org, nor a file called vm.conf.
		return rest != "org" && rest != "conf" && rest != "txt"
	case "dev", "debug", "user", "crypto":
		// Not the device dev/sda1, nor Java's user.home.
		return (name[i] == '.' && strings.ContainsAny(rest, "._-")) || strings.HasPrefix(name, "dev/raid/")
	}
	return false
}

// SysctlKey returns the dotted form of a name. The first separator decides what
// the name uses, and the other character is then literal, as in eth0.100.
func SysctlKey(name string) string {
	if i := strings.IndexAny(name, "./"); i < 0 || name[i] == '.' {
		return name
	}
	return separatorSwapper.Replace(name)
}

// SysctlPath returns the file of a sysctl.
func SysctlPath(key string) string { return ProcSys + separatorSwapper.Replace(key) }

var separatorSwapper = strings.NewReplacer(".", "/", "/", ".")

// cutLeaf splits a key after its last dot.
func cutLeaf(key string) (tree, leaf string) {
	i := strings.LastIndexByte(key, '.') + 1
	return key[:i], key[i:]
}

// SysctlByLeaf returns the key of a sysctl that notes call by its last part
// alone, or "".
func SysctlByLeaf(leaf string) string { return sysctlByLeaf[leaf] }

var sysctlByLeaf = func() map[string]string {
	keys := map[string]string{"swappiness": "vm.swappiness"}
	for _, key := range sysctlNames {
		tree, leaf := cutLeaf(key)
		plainWord := !strings.ContainsAny(leaf, "_-")
		// Solaris, AIX and HP-UX also call their options tcp_this and ip_that.
		shared := tree == "net.ipv4." && !strings.HasSuffix(leaf, "mem")
		if !plainWord && !shared && keys[leaf] == "" {
			keys[leaf] = key
		}
	}
	return keys
}()

// Intended returns the sysctl that an unknown key is a slip for: one letter is
// wrong, one word is missing, or it stands in the wrong tree. A key that is like
// no other may well exist, and gives "".
func Intended(key string) string {
	const minLeaf = 5 // shorter names are all alike
	tree, leaf := cutLeaf(key)
	if IsKnownSysctl(key) || sysctlTrees[tree] == nil || len(leaf) < minLeaf {
		return ""
	}
	for _, other := range treeNames {
		if _, ok := sysctlTrees[other][leaf]; ok {
			return other + leaf
		}
	}
	for _, name := range sysctlNames {
		if known, sameTree := strings.CutPrefix(name, tree); sameTree && (plain.OneLetterApart(leaf, known) || lacksOneWord(leaf, known)) {
			return name
		}
	}
	return ""
}

var treeNames = slices.Sorted(maps.Keys(sysctlTrees))

// lacksOneWord reports whether short is long without one of its inner words.
func lacksOneWord(short, long string) bool {
	gap := len(long) - len(short)
	for i := 0; gap > 1 && i < len(short) && short[i] == long[i]; i++ {
		if short[i] == '_' && long[i+gap:] == short[i:] && !strings.Contains(long[i+1:i+gap], "_") {
			return true
		}
	}
	return false
}
