/** Gives up pixels while frames keep coming late. */

const MOST_RATIO = 2; // canvas pixels to a CSS pixel
const LEAST_RATIO = 0.6;
const LATE = 0.042; // seconds; a screen that saves power at 30 Hz is not late
const PATIENCE = 20; // more late frames than timely ones
const STEP = 0.8;

export class Sharpness {
  private share = 1;
  private lateness = 0;
  private walkers = 0;

  get ratio(): number {
    return Math.max(this.share * Math.min(devicePixelRatio, MOST_RATIO), LEAST_RATIO);
  }

  /** It starts afresh when the army's size changes. */
  record(seconds: number, walkers: number): void {
    if (walkers !== this.walkers) this.share = 1;
    this.walkers = walkers;
    this.lateness = Math.max(this.lateness + (seconds > LATE ? 1 : -1), 0);
    if (this.lateness < PATIENCE) return;
    this.share *= STEP;
    this.lateness = 0;
  }
}
