//! A recorded game as a picture.

use snake_engine::Recording;

use crate::failure::Failure;
use crate::picture::PictureArgs;

/// Saves the picture that was asked for, if any: the game in motion, or else how it ended.
pub(crate) fn write(picture: &PictureArgs, recording: &Recording) -> Result<(), Failure> {
    let Some(picture) = picture.get() else { return Ok(()) };
    // A file may list moves past the snake's death, which would be frames of nothing.
    let steps = recording.replay().completed();
    let mut game = recording.game();
    picture.save("A game of snake", game.board().size().bounds(), steps, |step, scene| {
        game.play(recording.moves()[game.completed() as usize..step as usize].iter().copied());
        game.draw(scene);
    })
}
