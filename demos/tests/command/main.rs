//! The command as scripts use it, and the costs of its workloads that no clock decides.

mod command_line;
mod costs;
mod workloads;
