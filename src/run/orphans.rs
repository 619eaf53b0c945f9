//! A process can leave its group, and so escape when that is killed. Linux lets us inherit those.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::process::{
    Pid, Signal, WaitOptions, getpgrp, getpid, kill_process, set_child_subreaper, waitpid,
};

static IS_ADOPTING: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub(super) struct Adoption {
    /// Our own group, and those of the children that we were born with. No solver is ever in them.
    spared_groups: Vec<Pid>,
}

impl Adoption {
    pub(super) fn begin() -> Adoption {
        let spared_groups =
            children().into_iter().map(|child| child.group).chain([getpgrp()]).collect();
        IS_ADOPTING.store(set_child_subreaper(Some(getpid())).is_ok(), Relaxed);
        Adoption { spared_groups }
    }

    /// Killing one orphan makes its own children ours, so this goes on until there are none.
    pub(super) fn kill_all(&self) {
        loop {
            let mut orphans = children();
            orphans.retain(|child| {
                !self.spared_groups.contains(&child.group)
                    && kill_process(child.id, Signal::KILL).is_ok()
            });
            if orphans
                .iter()
                .filter(|orphan| waitpid(Some(orphan.id), WaitOptions::empty()).is_ok())
                .count()
                == 0
            {
                return;
            }
        }
    }
}

impl Drop for Adoption {
    fn drop(&mut self) {
        IS_ADOPTING.store(false, Relaxed);
        let _ = set_child_subreaper(None);
    }
}

/// Reaps the orphans that have died. A `running` solver's status is left for its own thread.
pub(super) fn reap(running: &[u32]) {
    while IS_ADOPTING.load(Relaxed)
        && let Some(dead) =
            next_dead().filter(|dead| !running.contains(&dead.as_raw_pid().cast_unsigned()))
        && waitpid(Some(dead), WaitOptions::NOHANG).is_ok()
    {}
}

/// A child that has died, without reaping it.
fn next_dead() -> Option<Pid> {
    // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` writes only to that. It leaves the id 0
    // if no child has died, and otherwise fills in the fields that `si_pid` reads.
    let id = unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(libc::P_ALL, 0, &raw mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT);
        info.si_pid()
    };
    Pid::from_raw(id)
}

struct Process {
    id: Pid,
    group: Pid,
}

fn children() -> Vec<Process> {
    let child = |entry: std::fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // After the name in brackets come the state, the parent and the group.
        let stat = String::from_utf8_lossy(&stat);
        let mut fields = stat
            .rsplit(')')
            .next()?
            .split_whitespace()
            .skip(1)
            .map(|field| Pid::from_raw(field.parse().ok()?));
        let parent = fields.next()??;
        let group = fields.next()??;
        (parent == getpid()).then_some(Process { id, group })
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
