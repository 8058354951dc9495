package specresult

import (
	"encoding/json"
	"fmt"

	"github.com/disclosure/disclosure/internal/plain"
)

type stored[D any] struct {
	Report
	Details D `json:"details"`
}

// MarshalStored returns the stored form of a result. With these two methods, a result type
// of your own is as safe with package json as a built-in one:
//
//	func (r Result) MarshalJSON() ([]byte, error) { return specresult.MarshalStored("mine", r.Report, r.Details) }
//	func (r *Result) UnmarshalJSON(b []byte) error { return specresult.UnmarshalStored(b, "mine", &r.Report, &r.Details) }
func MarshalStored[D any](kind string, r Report, details D) ([]byte, error) {
	r.Kind = kind
	return json.Marshal(stored[D]{r, details})
}

// UnmarshalStored replaces all of a result with its stored form, and refuses another
// kind with [ErrUnsupported]. It is the body of a result type's UnmarshalJSON.
func UnmarshalStored[D any](data []byte, kind string, r *Report, details *D) error {
	var s *stored[D]
	err := json.Unmarshal(data, &s)
	switch {
	case s != nil && s.Kind != kind && s.Kind != "":
		return fmt.Errorf("%w: a stored result of kind %s is not of kind %q", ErrUnsupported, plain.Quote(s.Kind), kind)
	case err != nil || s == nil: // null changes nothing, as everywhere in package json
		return err
	}
	s.Kind = kind // a result that its user built may have been stored without one
	*r, *details = s.Report, s.Details
	return nil
}

// UnmarshalText refuses a word that is no validity, so that an edited file cannot slip past the checks for a mark.
func (v *Validity) UnmarshalText(text []byte) error {
	switch *v = Validity(text); *v {
	case Valid, Invalid, NonCompliant, Unknown, "":
		return nil
	}
	return fmt.Errorf("%w: %s is not a validity", ErrMalformed, plain.Quote(string(text)))
}
