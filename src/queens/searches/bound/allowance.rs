//! The work that one node may spend on one way of splitting it into cases.
//!
//! The node earns a share of the work that is done below the node, so cheap subtrees are never
//! split. Cases that refute a node also earn work for its parent, which is then likely to fall too.

#[derive(Clone, Copy)]
pub struct Allowance {
    /// The bound's tally of work when the node last drew its earnings.
    paid: u64,
    /// Work that it has earned by refutations, and not yet drawn.
    credit: u64,
    spent: u64,
}

impl Allowance {
    pub fn since(tally: u64) -> Self {
        Self { paid: tally, credit: 0, spent: 0 }
    }

    /// The work of all the node's tries so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Takes out all that the node has earned by this `tally`, unless that is below `least`.
    #[inline]
    pub fn draw(&mut self, tally: u64, share: f64, least: u64) -> Option<u64> {
        let balance = self.credit + ((tally - self.paid) as f64 * share) as u64;
        (balance >= least).then(|| {
            (self.paid, self.credit) = (tally, 0);
            balance
        })
    }

    /// Notes the `work` of a try. A refutation earns credit for the parent: the `least` that a try
    /// needs, and one and a half times what this node has spent.
    pub fn settle(&mut self, work: u64, is_refuted: bool, least: u64) {
        self.spent += work;
        if is_refuted {
            self.credit += least + self.spent * 3 / 2;
        }
    }

    /// Takes over what a refuted `child` has left.
    pub fn inherit(&mut self, child: &Self) {
        self.credit += child.credit;
    }
}
