// Where the cards of the hand lie. A played card leaves a gap, so that no other slides under the finger.

import { $ } from "./dom.js";

const SPACING = 4;
const HEIGHT_BY_WIDTH = 1.5;
let places = []; // each is { face, key, isGap }

// Of two equal cards, the one that was tapped is the one that goes.
export function placeCards(faces, tappedKey) {
  const unplaced = [...faces];
  const tappedLast = places.toSorted((a, b) => (a.key === tappedKey) - (b.key === tappedKey));
  for (const place of tappedLast.filter(({ isGap }) => !isGap)) {
    const index = unplaced.indexOf(place.face);
    if (index < 0) place.isGap = true;
    else unplaced.splice(index, 1);
  }
  if (unplaced.length) places = faces.map((face, index) => ({ face, key: `${face}/${index - faces.indexOf(face)}` }));
  fit();
  return places;
}

export function closeGaps() {
  places = places.filter(({ isGap }) => !isGap);
}

// The hand's box keeps its size, and the cards shrink until all are in it. Very many make it scroll.
function fit() {
  const across = $("hand").clientWidth - 8;
  const down = $("hand").clientHeight - 12;
  const room = (width) => {
    const columns = Math.floor((across + SPACING) / (width + SPACING));
    return columns * Math.floor((down + SPACING) / (width * HEIGHT_BY_WIDTH + SPACING));
  };
  let width = 92;
  while (width > 30 && room(width) < places.length) width -= 2;
  $("hand").style.setProperty("--width", `${width}px`);
}

addEventListener("resize", fit);
