package specresult

import (
	"fmt"
	"strconv"

	"github.com/disclosure/disclosure/internal/plain"
)

// schemaVersion rises only when stored results need a migration to be read.
const schemaVersion = 1

// Schema stands for the version of the stored form. It holds nothing: it
// writes the current version to JSON, and refuses to read a newer one.
type Schema struct{}

// MarshalJSON writes the current version.
func (Schema) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, schemaVersion, 10), nil }

// UnmarshalJSON returns [ErrUnsupported] for a version that is too new.
func (*Schema) UnmarshalJSON(data []byte) error {
	version, err := strconv.Atoi(string(data))
	switch {
	case err != nil || version < 1:
		return fmt.Errorf("%w: schema %s is not a version", ErrMalformed, plain.Quote(string(data)))
	case version > schemaVersion:
		return fmt.Errorf("%w: schema %d is newer than this library, which reads schema %d", ErrUnsupported, version, schemaVersion)
	}
	return nil
}
