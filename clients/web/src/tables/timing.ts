// How long an event stays on the screen, in milliseconds.
export const GLANCE = 150;
export const BEAT = 450;
export const PAUSE = 1100;
