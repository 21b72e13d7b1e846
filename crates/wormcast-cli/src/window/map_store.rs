//! The thread that encodes, writes and reads kept maps, so that no frame waits for the disk.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{JoinHandle, spawn};

use anyhow::Result;
use wormcast_screen::{Answer, Errand};

use super::map_folder::MapFolder;

pub struct MapStore {
    errands: Sender<Errand>,
    /// An error is something to tell the user.
    pub answers: Receiver<Result<Answer>>,
    thread: JoinHandle<()>,
}

impl MapStore {
    pub fn open(mut folder: MapFolder) -> Self {
        let (errands, waiting) = channel();
        let (answer, answers) = channel();
        let thread = spawn(move || {
            for errand in waiting {
                if let Some(outcome) = folder.run(errand, |problem| _ = answer.send(Err(problem))) {
                    _ = answer.send(Ok(outcome));
                }
            }
        });
        Self { errands, answers, thread }
    }

    pub fn send(&self, errand: Errand) {
        _ = self.errands.send(errand);
    }

    /// Waits until all is written, and returns why any of it was not.
    pub fn close(self) -> Vec<String> {
        drop(self.errands);
        _ = self.thread.join();
        let failures = self.answers.into_iter().filter_map(|answer| match answer {
            Ok(Answer::Failed(_, why)) => Some(why),
            Ok(Answer::Lost(_)) => Some("its folder has gone".to_owned()),
            _ => None,
        });
        failures.collect()
    }
}
