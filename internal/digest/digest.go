// Package digest gives short, stable fingerprints. They are stored, so the way that
// they are made must not change.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Of returns 24 hexadecimal digits that stand for the parts.
func Of(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}
