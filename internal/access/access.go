// Package access says who is calling and what they may do. A caller shows a token (a
// named one, kept hashed in Postgres, or the home's own, kept in a file), or a session begun with one.
package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// The codes of a refusal.
const (
	Unauthenticated fault.Code = "unauthenticated" // no token, or not a live one
	Forbidden       fault.Code = "forbidden"       // the token or the request's origin may not do that
)

// Role is a set of rights. Each includes those of the one before.
type Role string

// The roles.
const (
	Viewer   Role = "viewer"   // reads
	Operator Role = "operator" // also asks, imports and cancels
	Approver Role = "approver" // also gives verdicts, publishes and changes lessons
)

// Roles lists the roles, the least first.
var Roles = []Role{Viewer, Operator, Approver}

// Includes reports whether r has the rights of other.
func (r Role) Includes(other Role) bool {
	needed := slices.Index(Roles, other)
	return needed >= 0 && slices.Index(Roles, r) >= needed
}

// Caller is whoever showed a token.
type Caller struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
}

// Require refuses a caller who lacks a role's rights.
func (c Caller) Require(role Role) error {
	if c.Role.Includes(role) {
		return nil
	}
	return fault.New(Forbidden, "this needs the %s role, and %s has the %s role", role, c.Name, c.Role)
}

// Owner is the holder of the home's own token.
var Owner = Caller{Name: "owner", Role: Approver}

// Token is a named token, without its secret.
type Token struct {
	Caller
	CreatedAt time.Time  `json:"created_at"`
	RevokedAt *time.Time `json:"revoked_at,omitempty"`
}

const (
	tokenColumns = `name, role, created_at, revoked_at`
	prefix       = "sutradhar_" // lets a secret scanner know one
	ownerFile    = "token"
)

// validName is compiled on first use, since its Unicode classes would slow the start of every command.
var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN][\pL\pM\pN .@_-]{0,47}$`) })

func newSecret() string { return prefix + strings.ToLower(rand.Text()) }

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// Create makes a named token. Its secret is returned here and never again.
func Create(ctx context.Context, q postgres.Querier, name string, role Role) (t Token, secret string, err error) {
	switch {
	case !validName().MatchString(name):
		return t, "", fault.New(fault.Invalid, "%q cannot name a token; use up to 48 letters, digits, spaces and . @ _ -", name)
	case strings.EqualFold(name, Owner.Name):
		return t, "", fault.New(fault.Invalid, "%q is the name of the home's own token; choose another", name)
	case !slices.Contains(Roles, role):
		return t, "", fault.New(fault.Invalid, "%q is not a role; use viewer, operator or approver", role)
	}
	secret = newSecret()
	t, err = postgres.One[Token](ctx, q, `
		INSERT INTO tokens (hash, name, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING `+tokenColumns, hash(secret), name, role)
	if errors.Is(err, pgx.ErrNoRows) {
		return t, "", fault.New(fault.Invalid, "a token is already named %q; revoke it first, or choose another name", name)
	}
	return t, secret, err
}

// List returns the named tokens, revoked ones too, the oldest first.
func List(ctx context.Context, q postgres.Querier) ([]Token, error) {
	return postgres.All[Token](ctx, q, `SELECT `+tokenColumns+` FROM tokens ORDER BY created_at`)
}

// Revoke ends a named token, and with it every sign-in made with it.
func Revoke(ctx context.Context, q postgres.Querier, name string) (Token, error) {
	if strings.EqualFold(name, Owner.Name) {
		return Token{}, fault.New(fault.Invalid, "to replace the home's own token, delete the file %q in the home and restart `sutradhar up`", ownerFile)
	}
	t, err := postgres.One[Token](ctx, q, `
		UPDATE tokens SET revoked_at = clock_timestamp() WHERE lower(name) = lower($1) AND revoked_at IS NULL
		RETURNING `+tokenColumns, postgres.Text(name))
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.NotFound, "no live token is named %q; `sutradhar tokens` lists them", name)
	}
	return t, err
}

// RevokeAll ends every named token, and returns the names of those that were live.
func RevokeAll(ctx context.Context, q postgres.Querier) ([]string, error) {
	return postgres.Column[string](ctx, q, `UPDATE tokens SET revoked_at = clock_timestamp() WHERE revoked_at IS NULL RETURNING name`)
}

// OwnerSecret returns the home's own token, and makes it the first time.
func OwnerSecret(home string) (string, error) {
	path := filepath.Join(home, ownerFile)
	stored, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("read the home's token: %w", err)
	}
	if secret := strings.TrimSpace(string(stored)); len(secret) >= len(newSecret()) {
		return secret, os.Chmod(path, 0o600)
	}
	secret := newSecret()
	_ = os.Remove(path) // a file that a crash cut short must not lend its mode to the new one
	return secret, os.WriteFile(path, []byte(secret+"\n"), 0o600)
}
