//! Which steps of an animation become frames, and how long each is shown.

/// The most frames after the first.
const MOST_FRAMES: u64 = 240;
/// The bytes after which an animation goes straight to its last frame.
const BUDGET: u64 = 4_000_000;
/// In hundredths of a second: the running time to aim for, and the range for one frame.
const RUNNING_TIME: u64 = 800;
const SHORTEST_FRAME: u64 = 5;
const LONGEST_FRAME: u64 = 20;
/// How long the last frame stays before the loop starts again.
const FINAL_PAUSE: u16 = 200;

/// Spreads the steps that are left evenly over the frames that are still affordable.
pub(crate) struct Pace {
    last_step: u64,
    step: u64,
    frames: u64,
    bytes: u64,
}

impl Pace {
    pub(crate) fn new(last_step: u64) -> Self {
        Self { last_step, step: 0, frames: 0, bytes: 0 }
    }

    /// How long to show the current step, in hundredths of a second.
    pub(crate) fn delay(&self) -> u16 {
        if self.step == self.last_step {
            return FINAL_PAUSE;
        }
        (RUNNING_TIME / self.last_step).clamp(SHORTEST_FRAME, LONGEST_FRAME) as u16
    }

    /// The next step to draw, given that the current one took `bytes`.
    pub(crate) fn advance(&mut self, bytes: u64) -> Option<u64> {
        self.bytes += bytes;
        // The first frame is whole and the rest are changes, so it says little about them.
        let affordable = match self.frames {
            0 => MOST_FRAMES,
            _ => BUDGET.saturating_sub(self.bytes) / bytes.max(1),
        };
        let frames_left = affordable.min(MOST_FRAMES - self.frames).max(1);
        let steps_left = self.last_step - self.step;
        self.frames += 1;
        self.step += (steps_left / frames_left).max(1).min(steps_left);
        (steps_left > 0).then_some(self.step)
    }
}
