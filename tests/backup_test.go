package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

// Both installations use one Temporal, which therefore knows every id in the backup.
func TestARestoreReopensWaitingGatesAndFailsTheRest(t *testing.T) {
	t.Parallel()
	from, to := newWorld(t, ""), newIdleWorld(t, "")
	from.load(ingest.Assets, "id,title,occasion,locale\na1,இனிய பொங்கல்,Pongal,Tamil\n")
	waiting := from.ask(pongalQuestion)
	revisable := from.ask("What should we make for Lohri in Punjabi?")
	caught := from.ask("What should we make for Republic Day in Hindi?")
	from.exec(`UPDATE jobs SET status = 'running' WHERE id = $1`, caught.ID) // as between its proposal and its gate
	_, token, err := access.Create(from.ctx, from.DB, "contractor", access.Approver)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "cards.backup.gz")
	require.Zero(t, from.cli("backup", file).exit)

	whole, err := os.ReadFile(file)
	require.NoError(t, err)
	cut := to.cli("restore", to.write("cut.gz", string(whole[:len(whole)-4])))
	assert.Equal(t, 2, cut.exit)
	assert.Contains(t, cut.stderr, "cut short")
	live := to.cli("restore", file)
	assert.Equal(t, 1, live.exit)
	assert.Contains(t, live.stderr, "still running")
	require.Zero(t, to.count(`SELECT count(*) FROM assets`))

	from.stopWorker()
	restored := cliJSON[starter.Restored](to, "restore", file)
	assert.ElementsMatch(t, []string{waiting.ID, revisable.ID}, restored.Waiting)
	assert.Contains(t, restored.Failed, caught.ID)
	assert.Equal(t, []string{"contractor"}, restored.Revoked)
	_, err = access.Credential{Token: token}.Admit(to.ctx, to.DB, "", access.Viewer)
	assert.ErrorContains(t, err, "revoked", "it may have been revoked since the backup")
	assert.Zero(t, to.count(`SELECT count(*) FROM briefs WHERE run_id = $1 AND status = 'proposed'`, caught.ID))
	to.requireWholeSteps(caught.ID)
	reopened := to.await(waiting.ID)
	assert.Equal(t, waiting.Gate, reopened.Gate)
	assert.Equal(t, waiting.Briefs, reopened.Briefs)

	to.signal(waiting.Gate.WorkflowID, `{"verdict":"approve","digest":"`+waiting.Gate.Digest+`"}`)
	to.startWorker()
	assert.Equal(t, ledger.Completed, to.ended(waiting.ID).Status)
	assert.Equal(t, len(waiting.Briefs), to.count(`SELECT count(*) FROM briefs WHERE status = 'approved'`))
	to.requireWholeSteps(waiting.ID)
	revised := to.decide(revisable.ID, brief.Verdict{Kind: brief.Revise, Note: "Make them warmer."})
	assert.Equal(t, 2, revised.Gate.Round)

	again := to.cli("restore", file)
	assert.Equal(t, 2, again.exit)
	assert.Contains(t, again.stderr, "already has data")
}

func TestABackupIsPipedIntoANewHomeWithItsOwnServices(t *testing.T) {
	t.Parallel()
	from := newWorld(t, "")
	waiting := from.ask(pongalQuestion)
	to := &world{t: t, ctx: from.ctx, env: map[string]string{"SUTRADHAR_HOME": filepath.Join(t.TempDir(), "new")}}

	restore := to.command("restore", "-")
	restore.Stdin = strings.NewReader(from.cli("backup", "-").stdout)
	out, err := restore.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Contains(t, string(out), "Still waiting for you: "+waiting.ID)

	approved := cliJSON[run.Run](to, "approve", waiting.ID, "--digest", waiting.Gate.Digest)
	assert.Equal(t, ledger.Completed, approved.Status)
	assert.Equal(t, brief.Approved, approved.Briefs[0].Status)
}
