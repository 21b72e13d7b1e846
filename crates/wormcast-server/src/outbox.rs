//! The messages that wait for one client. All who get a message share one copy of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;
use tokio::sync::{mpsc, oneshot};
use wormcast_relay::{Line, Refusal, limits};

use crate::budget::{Budget, Charge};

/// The bytes that a message takes in each queue, beside its own.
const OVERHEAD: usize = size_of::<Bytes>();

/// The room's end.
pub struct Outbox {
    budget: Arc<Budget>,
    queue: mpsc::UnboundedSender<Bytes>,
    waiting: Arc<AtomicUsize>,
    refusal: oneshot::Sender<Refusal>,
}

/// The socket's end.
pub struct Queue {
    queued: mpsc::UnboundedReceiver<Bytes>,
    waiting: Arc<AtomicUsize>,
}

/// A message that counts against the budget until the last client has been sent it.
struct Charged {
    bytes: Box<[u8]>,
    _charge: Charge,
}

impl AsRef<[u8]> for Charged {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Returns both ends, and where the room's reason arrives if it refuses the client.
pub fn open(budget: Arc<Budget>) -> (Outbox, Queue, oneshot::Receiver<Refusal>) {
    let (queue, queued) = mpsc::unbounded_channel();
    let (refusal, refused) = oneshot::channel();
    let waiting = Arc::new(AtomicUsize::new(0));
    let outbox = Outbox { budget, queue, waiting: waiting.clone(), refusal };
    (outbox, Queue { queued, waiting }, refused)
}

impl Line for Outbox {
    type Message = Bytes;

    fn share(&self, bytes: Vec<u8>) -> Bytes {
        let overhead = size_of::<Charged>() + OVERHEAD * limits::PEOPLE;
        let charge = self.budget.charge(bytes.len() + overhead);
        Bytes::from_owner(Charged { bytes: bytes.into(), _charge: charge })
    }

    fn send(&mut self, message: &Bytes) -> bool {
        let cost = message.len() + OVERHEAD;
        let waiting = self.waiting.fetch_add(cost, Ordering::Relaxed) + cost;
        waiting <= self.budget.share() && self.queue.send(message.clone()).is_ok()
    }

    fn refuse(self, refusal: Refusal) {
        // If the connection has closed already, there is nobody to tell.
        let _ = self.refusal.send(refusal);
    }
}

impl Queue {
    /// Waits for a message. It counts as waiting until it is [`sent`](Self::sent).
    pub async fn next(&mut self) -> Option<Bytes> {
        self.queued.recv().await
    }

    /// Like [`next`](Self::next), but does not wait.
    pub fn try_next(&mut self) -> Option<Bytes> {
        self.queued.try_recv().ok()
    }

    pub fn sent(&self, length: usize) {
        self.waiting.fetch_sub(length + OVERHEAD, Ordering::Relaxed);
    }
}

#[tokio::test]
async fn clients_share_one_copy_which_is_charged_until_the_last_has_it() {
    let budget = Budget::new(limits::BACKLOG);
    let unspent = budget.share();
    let [mut a, mut b] = [(); 2].map(|()| open(budget.clone()));
    let message = a.0.share(vec![0; 100_000]);
    let spent = budget.share();
    assert!(spent < unspent && a.0.send(&message) && b.0.send(&message));
    drop(message);
    let [first, second] = [a.1.next().await.unwrap(), b.1.next().await.unwrap()];
    assert_eq!(first.as_ptr(), second.as_ptr());
    drop(first);
    assert_eq!(budget.share(), spent);
    drop(second);
    assert_eq!(budget.share(), unspent);
}
