// One draw, from the press of the button to the closing of its result.
//
// A game has start(), for while the answer is on its way; reveal(face), which
// ends when the player has seen it; and reset(). One that waits for the
// player's hand has skip() too.

import * as api from "./api.js";
import { claim } from "./awards.js";
import { offer, showControls } from "./controls.js";
import { $, calm, settings, sleep } from "./dom.js";
import { faceOf, missFace } from "./faces.js";
import { beginDraw, endDraw, pendingDraw } from "./pending.js";
import { showResult } from "./result.js";
import { player } from "./session.js";
import { refresh, state } from "./state.js";

// A moment to see where the game stopped, before the result covers it.
const PAUSE_MS = 600;

function enter(phase, failure = "") {
  Object.assign(state, { phase, failure });
  showControls();
}

export async function takeTurn(game) {
  const who = player;
  const entryCode = $("#entry-code").value.trim();
  const saved = pendingDraw(who);
  if (!saved && state.campaign?.entry_codes && !entryCode) {
    $("#entry-code").focus();
    return enter("idle", "entry_code_required");
  }
  const draw = saved ?? beginDraw(who, entryCode);

  enter("drawing");
  game.start();
  let result;
  try {
    result = await api.draw(draw, () => enter("retrying"));
  } catch (problem) {
    // These leave it open whether an earlier attempt got through.
    if (!problem.passing && problem.code !== "unauthorized") endDraw(who, draw);
    game.reset();
    enter("idle", problem.code);
    await refresh(showControls);
    // If the fresh state explains the refusal, its words must not outlive that state.
    if (offer().action !== "draw") state.failure = "";
    return;
  }

  const face = result.prize ? faceOf(result.prize, state.campaign?.prizes ?? []) : missFace;
  state.standing = { ...state.standing, draws_left: result.draws_left };
  enter("revealing");
  await game.reveal(face);
  if (!calm()) await sleep(PAUSE_MS);

  enter("shown");
  refresh(showControls);
  const claiming = await showResult(result, face);
  endDraw(who, draw);
  $("#entry-code").value = "";
  game.reset();
  enter("idle");
  if (claiming) await claim({ id: result.award.id, campaign: settings.campaign, name: face.name });
}
