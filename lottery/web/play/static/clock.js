// Countdowns, by the server's clock: the device's may be wrong.

import { $, h, settings, whenChanged } from "./dom.js";
import { date, t } from "./words.js";

// Further off than this, a date says more than a countdown.
const MAX_DAYS = 99;

const skew = Date.parse(settings.now) - Date.now();

export const msSince = (time) => Date.now() + skew - Date.parse(time);

export const secondsUntil = (time) => (time ? Math.max(0, Math.ceil(-msSince(time) / 1000)) : 0);

const pad = (value) => String(value).padStart(2, "0");

const split = (seconds) => ({
  days: Math.floor(seconds / 86400),
  hours: Math.floor(seconds / 3600) % 24,
  minutes: Math.floor(seconds / 60) % 60,
  seconds: seconds % 60,
});

/** Writes the time left as 03:20:15, with days before it if there are any. */
export function timeLeft(time) {
  const { days, ...rest } = split(secondsUntil(time));
  const clock = Object.values(rest).map(pad).join(":");
  return days ? `${t("days", { count: days })} ${clock}` : clock;
}

/** Returns the campaign's next start or end, as [label, time]. */
export function milestone(campaign) {
  if (campaign.state === "scheduled") return ["starts", campaign.starts_at];
  return ["ends", campaign.state === "ended" ? null : campaign.ends_at];
}

const render = whenChanged((label, time, left) => {
  const tile = ([unit, value]) => h("li", {}, h("b", {}, pad(value)), t(`unit.${unit}`));
  if (!time) $("#countdown").replaceChildren();
  else if (!left) $("#countdown").replaceChildren(h("p", {}, t(`${label}.on`, { date: date(time) })));
  else $("#countdown").replaceChildren(h("p", {}, t(`${label}.in`)), h("ol", {}, ...Object.entries(left).map(tile)));
});

export function showCountdown(campaign) {
  const [label, time] = milestone(campaign);
  const seconds = secondsUntil(time);
  const left = split(seconds);
  render(label, seconds > 0 && time, left.days <= MAX_DAYS && left);
}
