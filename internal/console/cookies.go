package console

import (
	"context"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/words"
)

const (
	proofHeader    = "Sutradhar-Proof" // console.js sends it with every form
	languageCookie = "sutradhar-language"
	languageLife   = 365 * 24 * time.Hour
)

// sessionCookie is named for the installation, because a browser shares cookies between ports.
func (v *visit) sessionCookie() string { return v.client.Temporal.Of("session") }

func (v *visit) credential() access.Credential {
	shown := api.Bearer(v.r)
	if cookie, err := v.r.Cookie(v.sessionCookie()); err == nil {
		shown.Session = cookie.Value
	}
	shown.Proof = v.r.Header.Get(proofHeader)
	return shown
}

// setCookie uses Lax, so that a link in a notification opens signed in. No GET changes anything.
func (v *visit) setCookie(name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, Secure: v.guard.Secure(v.r), SameSite: http.SameSiteLaxMode,
	})
}

func (v *visit) signIn(ctx context.Context) error {
	if err := v.parseForm(); err != nil {
		return err
	}
	token := v.Field("token")
	token = token[strings.LastIndex(token, "#")+1:] // a whole sign-in link will do
	shown := access.Credential{Token: token, Proof: v.credential().Proof}
	if _, err := v.guard.Admit(ctx, shown, access.Viewer); err != nil {
		return err
	}
	session, err := shown.SignIn(ctx, v.client.DB, v.guard.Secure(v.r))
	if err != nil {
		return err
	}
	v.setCookie(v.sessionCookie(), session, access.SessionLife)
	return v.seeOther(v.Field("next"))
}

func (v *visit) signOut(ctx context.Context) error {
	if err := v.credential().SignOut(ctx, v.client.DB); err != nil {
		return fault.New(fault.Unavailable, "the sign-in could not be ended, because the database did not answer; try again")
	}
	v.setCookie(v.sessionCookie(), "", -time.Second)
	return v.seeOther("/signin")
}

func (v *visit) setLanguage(context.Context) error {
	if err := v.parseForm(); err != nil {
		return err
	}
	v.setCookie(languageCookie, string(words.For(v.Field("language"))), languageLife)
	return v.seeOther(v.Field("next"))
}

// languageOf returns the language that the reader chose, or else the browser's first.
func languageOf(r *http.Request) words.Language {
	if cookie, err := r.Cookie(languageCookie); err == nil {
		return words.For(cookie.Value)
	}
	if tags, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")); len(tags) > 0 {
		base, _ := tags[0].Base()
		return words.For(base.String())
	}
	return words.English
}
