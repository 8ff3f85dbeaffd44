package config

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// finish derives what follows from the settings, and checks them.
func (c *Config) finish(getenv func(string) string) (err error) {
	if c.Zone, err = time.LoadLocation(c.Timezone); err != nil || c.Zone == time.Local {
		return fault.New(fault.Invalid, "timezone %q is not a zone name such as Asia/Kolkata", c.Timezone)
	}
	c.Gate.CardsPerWeek = c.CardsPerWeek
	c.PublicURL = strings.TrimSuffix(c.PublicURL, "/")

	var problems []error
	require := func(ok bool, message string) {
		if !ok {
			problems = append(problems, fault.New(fault.Invalid, "%s", message))
		}
	}
	finishModel := func(key string, s *model.Settings) {
		switch {
		case s.APIKey != "":
		case s.APIKeyEnv != "":
			s.APIKey = model.Secret(getenv(s.APIKeyEnv))
		case strings.TrimSuffix(s.URL(), "/") == model.OpenAIURL: // OpenAI's key goes to OpenAI alone
			s.APIKey = model.Secret(getenv("OPENAI_API_KEY"))
		}
		s.BaseURL = strings.TrimSuffix(s.BaseURL, "/")
		problems = append(problems, s.Validate(key))
		_, known := c.Models[s.Fallback]
		require(s.Fallback == "" || known, key+".fallback must be a key under `models`")
	}
	finishModel("model", &c.Model)
	finishModel("embedding", &c.Embedding)
	finishModel("vision", &c.Vision)
	finishModel("image", &c.Image)
	for key, s := range c.Models {
		finishModel("models."+key, &s)
		require(s.Configured(), "models."+key+".name is missing")
		c.Models[key] = s
	}

	for _, limit := range []spend.Cap{c.Budget.Run, c.Budget.Month, c.Budget.Card} {
		require(limit.Tokens > 0 && limit.Cost > 0 && limit.Calls >= 0, "each budget needs tokens and cost above zero")
	}
	problems = append(problems, c.Sandbox.Validate(), c.Learning.Validate())
	g := c.Gate
	require(min(g.HorizonDays, g.MaxGaps, g.MaxBriefs, g.MaxOrder, g.MaxRounds) > 0 && min(g.Deadline, g.Reminder) > 0,
		"the limits and times under gate must be above zero")
	require(c.CardsPerWeek >= 0, "cards_per_week cannot be negative")
	require(c.Retention > 0, "retention must be above zero")
	require(c.Production == ByHuman || c.Production == ByModel, "production must be human or model")
	require(isWebAddress(c.PublicURL), "public_url must be an address such as https://cards.example.com")
	require(isWebAddress(string(c.Webhook.URL)), "webhook.url must be an http or https address")
	return errors.Join(problems...)
}

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return address == "" || err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
