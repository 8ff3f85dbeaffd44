// Every page can be read without this script. It proves that a form comes from the browser
// that signed in, keeps what was typed when one is refused, follows a run as it works, and
// signs in from a link.

/**
 * Returns this browser's half of a sign-in. Unlike a cookie, storage is kept from a host's other ports.
 * @returns {string}
 */
function proof() {
  const kept = localStorage.getItem("proof") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem("proof", kept);
  return kept;
}

/**
 * Finds one element of a page that the server rendered.
 * @param {Response} response
 * @param {string} id
 * @returns {Promise<HTMLElement | null>}
 */
async function partOf(response, id) {
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
}

/**
 * Sends a form. A redirect is followed; any other reply is shown in the form.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  const data = new FormData(form, submitter);
  const multipart = form.enctype === "multipart/form-data";
  const body = multipart ? data : new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
  const output = form.querySelector("output");
  output?.replaceChildren();
  form.ariaBusy = "true";
  /** @type {HTMLElement | null} */
  let outcome = null;
  try {
    const action = submitter?.getAttribute("formaction") ?? form.action;
    const response = await fetch(action, { method: "POST", body, headers: { "Sutradhar-Proof": proof() } });
    if (response.redirected) {
      location.assign(response.url);
      return;
    }
    outcome = await partOf(response, "outcome");
  } catch {
    // Reported below, as a reply from something other than the console is.
  } finally {
    form.ariaBusy = null;
  }
  outcome ??= Object.assign(document.createElement("p"), { className: "notice bad", textContent: document.body.dataset.offline });
  output?.replaceChildren(outcome);
  output?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (!form.ariaBusy && (!question || confirm(question))) void send(form, event.submitter);
});

// Enter asks, unless it ends the composing of a word in an input method.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (field instanceof HTMLTextAreaElement && "enter" in field.dataset && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    field.form?.requestSubmit();
  }
});

/**
 * Renders a working run anew after its events. It stops at a gate, so a proposal
 * never changes under its reader.
 * @param {string} address of the event stream
 */
async function follow(address) {
  const pause = 250;
  const patience = 3000; // a run can end without a further event
  const events = new EventSource(address);
  let changed = false;
  events.onmessage = () => (changed = true);
  for (let last = Date.now(); document.getElementById("live")?.dataset.events; ) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (!changed && Date.now() - last < patience) continue;
    [changed, last] = [false, Date.now()];
    const response = await fetch(location.href).catch(() => null);
    if (response?.status === 401) location.reload();
    const fresh = response && (await partOf(response, "live").catch(() => null));
    if (fresh) refresh(fresh);
  }
  events.close();
}

/**
 * Replaces the live part of the page, keeping what was opened and the keyboard's place.
 * @param {HTMLElement} fresh
 */
function refresh(fresh) {
  const stale = document.getElementById("live");
  if (!stale) return;
  const before = stale.querySelectorAll("details");
  fresh.querySelectorAll("details").forEach((details, i) => (details.open = before[i]?.open ?? false));
  const focused = stale.contains(document.activeElement) ? document.activeElement?.outerHTML : undefined;
  stale.replaceWith(fresh);
  for (const control of fresh.querySelectorAll("a, button, summary")) {
    if (control instanceof HTMLElement && control.outerHTML === focused) return control.focus({ preventScroll: true });
  }
}

const address = document.getElementById("live")?.dataset.events;
if (address) void follow(address);

// A sign-in link holds its token in the fragment, which then leaves the history.
function signInFromLink() {
  const token = document.querySelector("#signin [name=token]");
  if (token instanceof HTMLInputElement && location.pathname === "/signin" && location.hash.length > 1) {
    token.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    token.form?.requestSubmit();
  }
}
addEventListener("hashchange", signInFromLink);
signInFromLink();

const here = document.querySelector(".rail [aria-current]");
if (here instanceof HTMLElement) here.closest("nav")?.scrollTo({ left: here.offsetLeft - innerWidth / 3 });
