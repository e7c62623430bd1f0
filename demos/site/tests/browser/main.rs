//! The web build, in headless Chromium, on WebGL2 and on WebGPU.

mod chromium;
mod site;

mod demos;
mod drawing;
mod files;
mod page;
