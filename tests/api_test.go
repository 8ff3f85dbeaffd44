package tests

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

const pongalBody = `{"question":"` + pongalQuestion + `","as_of":"2027-01-02","wait":90}`

func TestTheAPIAsksOnceAndTakesOneVerdictFromTheTokensHolder(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "").serve()

	r := apiJSON[run.Run](s.as(access.Operator), "POST /api/runs", pongalBody, "Idempotency-Key", "k1")
	require.NotNil(t, r.Gate)
	assert.Equal(t, r.ID, apiJSON[run.Run](s, "POST /api/runs", pongalBody, "Idempotency-Key", "k1").ID)
	for _, body := range []string{
		``, `[]`, `{"question":" "}`, `{"question":7}`, `{"question":"a\u0000"}`, `{"question":"x"} {}`, `{"question":"x","as_of":"soon"}`,
		`{"question":"x","timeout":"1"}`, `{"question":"x","wait":-1}`, `{"question":"x","agent":"worker"}`, `{"question":"x","dir":"."}`,
	} {
		assert.Equal(t, fault.Invalid, s.send("POST /api/runs", body).code(), body)
	}
	assert.Equal(t, access.Forbidden, s.as(access.Operator).send("POST /api/runs", `{"question":"x","mode":"auto"}`).code())
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM runs`))

	route := "POST /api/runs/" + r.ID + "/verdict"
	assert.Equal(t, fault.Invalid, s.send(route, `{"verdict":"approve"}`).code())
	assert.Equal(t, fault.Invalid, s.send(route, `{"verdict":"approve","digest":""}`).code())
	assert.Equal(t, fault.Conflict, s.send(route, `{"verdict":"approve","digest":"stale"}`).code())
	approval := fmt.Sprintf(`{"verdict":"approve","digest":%q,"by":"someone else","only":[%q]}`, r.Gate.Digest, r.Briefs[0].ID)
	for range 2 {
		r = apiJSON[run.Run](s, route, approval, "Idempotency-Key", "v1")
		require.Len(t, r.Verdicts, 1)
		assert.Equal(t, "approver", r.Verdicts[0].By)
		assert.Equal(t, []brief.Status{brief.Approved, brief.Rejected}, []brief.Status{r.Briefs[0].Status, r.Briefs[1].Status})
		s.ended(r.ID)
	}
	assert.Equal(t, fault.Conflict, s.send(route, approval).code())

	var paged []string
	for after, more := "", true; more; more = after != "" {
		page := apiJSON[struct {
			Briefs []brief.Brief
			Next   string
		}](s, "GET /api/briefs?limit=1&after="+after, "")
		require.Len(t, page.Briefs, 1)
		paged, after = append(paged, page.Briefs[0].ID), page.Next
	}
	assert.ElementsMatch(t, brief.IDs(r.Briefs), paged)
	assert.Equal(t, http.StatusMethodNotAllowed, s.send("DELETE /api/runs", "").status)
	assert.Equal(t, fault.NotFound, s.send("GET /api/runs/nothing", "").code())
}

func TestEveryDocumentedRouteAnswersAsItsSchemaSays(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	withTrendSpotter(w)
	w.startWorker()
	s := w.serve()
	source := s.send("GET /api/openapi.json", "").body
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(source))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("openapi.json", document))

	called := map[string]bool{}
	// call sends a documented route, whose last parameter is id, and holds the reply to the document.
	call := func(pattern, id, query, body string) answer {
		t.Helper()
		called[pattern] = true
		method, path, _ := strings.Cut(pattern, " ")
		a := s.send(strings.NewReplacer("{id}", id, "{kind}", id, "{what}", id).Replace(pattern)+query, body)
		require.NotEqual(t, http.StatusInternalServerError, a.status, "%s: %s", pattern, a.body)
		response := strconv.Itoa(a.status)
		if a.status >= 400 {
			response = "default"
		} else if a.header.Get("Content-Type") != "application/json" || path == "/api/openapi.json" {
			return a
		}
		pointer := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace(path)
		schema, err := compiler.Compile(fmt.Sprintf("openapi.json#/paths/%s/%s/responses/%s/content/application~1json/schema", pointer, strings.ToLower(method), response))
		require.NoError(t, err, pattern)
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(a.body))
		require.NoError(t, err)
		assert.NoError(t, schema.Validate(value), pattern)
		return a
	}
	succeed := func(pattern, id, query, body string) (reply struct {
		ID    string
		JobID string `json:"job_id"`
		Gate  run.Gate
		Items []struct{ ID string }
		starter.Roadmap
	}) {
		t.Helper()
		a := call(pattern, id, query, body)
		require.Less(t, a.status, 300, "%s: %s", pattern, a.body)
		_ = json.Unmarshal([]byte(a.body), &reply) // a download is not JSON
		return reply
	}

	job := succeed("POST /api/imports/{kind}", "assets", "?name=cards.csv&map=Festival=occasion", siteCatalog).JobID
	r := succeed("POST /api/runs", "", "", pongalBody)
	succeed("POST /api/runs/{id}/verdict", r.ID, "", fmt.Sprintf(`{"verdict":"approve","digest":%q}`, r.Gate.Digest))
	briefs := succeed("GET /api/roadmap", "", "", "").Briefs
	succeed("POST /api/briefs/{id}/done", briefs[0].ID, "", "")
	succeed("POST /api/briefs/{id}/cancel", briefs[1].ID, "", "")
	waiting := succeed("POST /api/runs", "", "", pongalBody).ID
	succeed("POST /api/runs/{id}/cancel", waiting, "", "")
	succeed("POST /api/jobs/{id}/cancel", waiting, "", "")
	lesson := succeed("POST /api/lessons", "", "", `{"text":"Families share more.","stance":"prefer","theme":"family"}`).ID
	succeed("POST /api/lessons/{id}", lesson, "", `{"verb":"retract"}`)
	s.eventually("the import has raised its question", func() bool { return len(succeed("GET /api/review", "", "", "").Items) > 0 })
	succeed("POST /api/review/{id}", succeed("GET /api/review", "", "", "").Items[0].ID, "", `{"accept":false}`)
	succeed("POST /api/publish", "", "", `{"ids":["s1"]}`)
	succeed("POST /api/cards/{id}/discard", "s2", "", "")
	succeed("POST /api/analyze", "", "", `{"script":"export default async () => 1"}`)
	succeed("POST /api/refresh", "", "", "")
	succeed("POST /api/consolidate", "", "", "")
	succeed("GET /api/search", "", "?q=harvest&locale=Tamil,hi", "")
	assert.Contains(t, call("POST /api/exports/{what}", "cards", "", `{"format":"csv"}`).body, "Harvest joy")
	assert.Equal(t, http.StatusConflict, call("POST /api/jobs/{id}/retry", job, "", "").status)
	assert.NotEmpty(t, call("POST /api/cards/{id}/accept", "nothing", "", "").code())
	assert.Equal(t, http.StatusNotFound, call("GET /api/images/{id}", "nothing", "", "").status)
	assert.Equal(t, http.StatusUnprocessableEntity, call("POST /api/analyze", "", "", `{"script":"export default async () => { throw 1 }"}`).status)
	agents := call("GET /api/agents", "", "", "").body
	assert.Contains(t, agents, `"id":"trend-spotter"`)
	assert.NotContains(t, agents, "spot.sh")

	s.ended(r.ID)
	ids := map[string]string{"runs": r.ID, "briefs": briefs[0].ID, "jobs": job, "assets": "p1", "cards": "s3", "lessons": lesson}
	var listed struct {
		Paths map[string]map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(source), &listed))
	for path, methods := range listed.Paths {
		for method := range methods {
			if pattern := strings.ToUpper(method) + " " + path; !called[pattern] {
				require.Equal(t, "get", method, "this test must call %s", pattern)
				collection, _, _ := strings.Cut(strings.TrimPrefix(path, "/api/"), "/")
				succeed(pattern, ids[collection], "", "")
			}
		}
	}
}

// siteCatalog has a title that would run if it were markup, a value to review, and staged cards.
const siteCatalog = `id,title,Festival,locale,theme,status
p1,Harvest joy,pongal,ta,family,published
p2,"<script>document.title='ran'</script><img src=x onerror=""document.title='ran'"">",pongal,ta,family,published
p3,இனிய பொங்கல் நல்வாழ்த்துக்கள்,pongal,ta,gratitude,published
d1,शुभ दीपावली,diwali,hi,prosperity,published
d2,A night of lamps,Lampfest,hi,family,published
s1,मकर संक्रांति की हार्दिक शुभकामनाएँ,makar-sankranti,hi,family,staged
s2,সরস্বতী পূজার শুভেচ্ছা,vasant-panchami,bn,wisdom,staged
s3,ਲੋਹੜੀ ਦੀਆਂ ਲੱਖ ਲੱਖ ਵਧਾਈਆਂ,lohri,pa,family,staged
`

func TestAnUploadThatWouldRetireAssetsNeedsTheirNumber(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "ingest: {limits: {max_file_bytes: 2000}}").serve()
	apiJSON[starter.Imported](s, "POST /api/imports/assets?name=a.csv", "id,title\na,Lamp\nb,Kite\n")

	const route, fewer = "POST /api/imports/assets?name=a.csv&replace=true", "id,title\na,Lamp\n"
	assert.Equal(t, fault.Conflict, s.send(route, fewer).code())
	assert.Contains(t, []int{400, 413}, s.send(route, fewer+strings.Repeat("c,Drum\n", 400)).status)
	assert.Equal(t, 2, s.count(`SELECT count(*) FROM assets WHERE status = 'published'`))
	assert.Equal(t, 1, apiJSON[starter.Imported](s, route+"&retire=1", fewer).Retired)
}

// readFrames reads that many server-sent events, or with -1, all until the stream ends.
func readFrames(t *testing.T, stream io.Reader, most int) (events []ledger.Event) {
	lines, id := bufio.NewScanner(stream), ""
	for len(events) != most && lines.Scan() {
		switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
		case "id":
			id = value
		case "data":
			var e ledger.Event
			require.NoError(t, json.Unmarshal([]byte(value), &e))
			require.Equal(t, fmt.Sprint(e.ID), id)
			events = append(events, e)
		}
	}
	require.NoError(t, lines.Err())
	return events
}

func TestAClientThatReconnectsAfterEveryFrameGetsExactlyTheStoredEvents(t *testing.T) {
	t.Parallel()
	caughtUp := make(chan struct{}) // the children go on only once the client has seen all three start
	model := modeltest.New(t, func(ctx context.Context, req modeltest.Request) modeltest.Response {
		switch {
		case req.Agent == "chief" && !hasRead(req, "exploration"):
			return dispatch(agent.Call{Name: "exploration", Input: "lamps"}, agent.Call{Name: "exploration", Input: "kites"}, agent.Call{Name: "exploration", Input: "drums"})
		case req.Agent == "exploration":
			select {
			case <-caughtUp:
			case <-ctx.Done():
			}
		}
		return finish("Done.")
	})
	s := newWorld(t, modelSettings(model)).serve()
	id := s.start(run.Request{Question: "How many Pongal cards do we have?"})

	var got []ledger.Event
	for last, children := "", 0; ; {
		stream := s.open("GET /api/runs/"+id+"/events", "", "Last-Event-ID", last)
		frames := readFrames(t, stream.Body, 1)
		stream.Body.Close()
		if stream.StatusCode == http.StatusNoContent {
			break
		}
		require.Equal(t, http.StatusOK, stream.StatusCode)
		for _, e := range frames {
			got, last = append(got, e), fmt.Sprint(e.ID)
			if e.Agent == "exploration" && e.Step == ledger.StepAgent && !e.Complete {
				if children++; children == 3 {
					close(caughtUp)
				}
			} else if e.Step == ledger.StepGate && !e.Complete {
				s.decide(id, brief.Verdict{Kind: brief.Reject})
			}
		}
	}
	stored, err := s.Events(s.ctx, id, 0)
	require.NoError(t, err)
	want, _ := json.Marshal(stored)
	have, _ := json.Marshal(got)
	assert.JSONEq(t, string(want), string(have))
	assert.GreaterOrEqual(t, len(model.Requests("exploration")), 3)
	assert.Equal(t, fault.Invalid, s.send("GET /api/runs/"+id+"/events", "", "Last-Event-ID", "x").code())
}

func TestInputThatWouldBeMisreadIsRefused(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "").serve()
	lesson := apiJSON[struct{ ID string }](s, "POST /api/lessons", `{"text": "Less gold."}`).ID
	r := s.ask(pongalQuestion)
	approve := fmt.Sprintf("verdict=approve&digest=%s&offered=%s&only=%[2]s&", r.Gate.Digest, r.Briefs[0].ID)
	for _, c := range []struct{ route, body, want string }{
		{"POST /api/review/x", `{"accept": null}`, "accept is missing"},
		{"GET /api/lessons?after=les-gone", "", "begin again"},
		{"POST /api/lessons/" + lesson, `{"verb": "add", "text": "More gold."}`, "add makes a new lesson"},
		{"POST /runs/" + r.ID + "/verdict", approve + fmt.Sprintf("was.count.%s=6&count.%[1]s=", r.Briefs[0].ID), "needs a count"},
		{"POST /runs/" + r.ID + "/verdict", approve + fmt.Sprintf("was.direction.%s=Gold&direction.%[1]s=+", r.Briefs[0].ID), "needs a count"},
	} {
		a := s.send(c.route, c.body)
		assert.Equal(t, http.StatusBadRequest, a.status, c.route)
		assert.Contains(t, a.body, c.want, c.route)
	}
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM lessons`))
	assert.Zero(t, s.count(`SELECT count(*) FROM verdicts`))
}

func TestAMappedColumnMayHaveACommaInItsName(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "").serve()
	apiJSON[starter.Imported](s, "POST /api/imports/assets?name=a.csv&map=Festival,+main=occasion&map=Name=title", "id,Name,\"Festival, main\"\na,Lamps,Diwali\n")
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM assets WHERE (title, occasion) = ('Lamps', 'diwali')`))
}
