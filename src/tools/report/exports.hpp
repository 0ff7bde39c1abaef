#pragma once

#include <ostream>

#include "tools/report/document.hpp"

namespace tactus::report {

/// One self-contained page.
void write_html(const Document& document, std::ostream& out);

/// Chrome's trace event JSON, which Perfetto opens: a process for each run, a track for each lane.
void write_trace(const Document& document, std::ostream& out);

/// A row for each frame of each run. What is unknown is left empty.
void write_csv(const Document& document, std::ostream& out);

/// The columns that every export has. Those that only some runs fill follow them.
inline constexpr std::string_view kCsvHeader =
    "run,frame,time_s,frame_time_ms,display_interval_ms,latency_ms,animation_error_ms,delta_ms,"
    "game_ms,render_ms,submit_ms,gpu_ms,ready_to_display_ms,missed_vblanks,discarded,generated,"
    "composed,tearing,hitch";

/// How every report and trace since 0.1.0 begins, which is how we know one that may be replaced.
inline constexpr std::string_view kHtmlBeginning = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>Tactus report</title>)";
inline constexpr std::string_view kTraceBeginning = R"({"displayTimeUnit":"ms","traceEvents":[)";

}  // namespace tactus::report
