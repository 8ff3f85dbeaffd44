package access

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// SessionLife is how long a sign-in lasts.
const SessionLife = 30 * 24 * time.Hour

// Credential is what a request shows: a token, or else a session.
//
// A browser sends its cookies to every port of a host, so any local server may come to
// hold a session's secret. That alone only reads. To change anything takes the session's
// proof too, which a browser keeps where only the console's own origin can reach it.
type Credential struct {
	Token          string
	Session, Proof string
}

// Admit returns who holds the credential, and refuses them unless they may act in the
// role. owner is the home's own token, or "" for none.
func (c Credential) Admit(ctx context.Context, q postgres.Querier, owner string, role Role) (Caller, error) {
	held, err := c.grant(ctx, q)
	caller := Owner
	if err == nil && (owner == "" || subtle.ConstantTimeCompare(held.Token, hash(owner)) == 0) {
		caller, err = postgres.One[Caller](ctx, q, `SELECT name, role FROM tokens WHERE hash = $1 AND revoked_at IS NULL`, held.Token)
	}
	switch {
	case fault.CodeOf(err) == Unauthenticated:
		return Caller{}, err
	case errors.Is(err, pgx.ErrNoRows) && c.Token == "":
		return Caller{}, fault.New(Unauthenticated, "this sign-in has ended; sign in again")
	case errors.Is(err, pgx.ErrNoRows):
		return Caller{}, fault.New(Unauthenticated, "the token is unknown or was revoked; `sutradhar tokens create` makes a new one")
	case err != nil: // the cause names the database, which a stranger is not told
		return Caller{}, fault.New(fault.Unavailable, "the token could not be checked, because the database did not answer; try again")
	case role != Viewer && !held.Proven && caller.Role.Includes(role):
		return caller, fault.New(Forbidden, "this sign-in can only read; to change anything, sign in again at this address with JavaScript on")
	}
	return caller, caller.Require(role)
}

// grant is the token that a credential stands for.
type grant struct {
	Token  []byte // its hash
	Proven bool   // the credential has all of the token's rights
}

func (c Credential) grant(ctx context.Context, q postgres.Querier) (grant, error) {
	switch {
	case c.Token != "":
		return grant{hash(c.Token), true}, nil
	case c.Session == "":
		return grant{}, fault.New(Unauthenticated, "this needs a token, sent as `Authorization: Bearer TOKEN`; `sutradhar tokens create` makes one")
	}
	return postgres.One[grant](ctx, q, `
		SELECT token, proof IS NULL OR proof = $2 AND $3 FROM sessions WHERE hash = $1 AND expires_at > now()`,
		hash(c.Session), hash(c.Proof), c.Proof != "")
}

// SignIn begins a session for a credential whose token has been admitted, and returns its
// secret. With no proof it only ever reads, unless secure says that its cookie travels by
// HTTPS alone, where no other server gets it.
func (c Credential) SignIn(ctx context.Context, q postgres.Querier, secure bool) (string, error) {
	secret := rand.Text()
	_, err := q.Exec(ctx, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at <= now())
		INSERT INTO sessions (hash, token, proof, expires_at) VALUES ($1, $2, CASE WHEN NOT $3 THEN $4::bytea END, now() + $5)`,
		hash(secret), hash(c.Token), secure, hash(c.Proof), SessionLife)
	return secret, err
}

// SignOut ends the credential's session, for every copy of its cookie.
func (c Credential) SignOut(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `DELETE FROM sessions WHERE hash = $1`, hash(c.Session))
	return err
}
