#include "check/evidence.h"

namespace metamorph::detail {

void Evidence::add(Event event) {
  Call& call = event.index == 0 ? source : follow_up;
  switch (event.kind) {
    case Event::Kind::check_begins: {
      Evidence next;
      next.steps = std::move(steps);
      if (source.inputs) next.steps.push_back(std::move(source));
      *this = std::move(next);
      return;
    }
    case Event::Kind::inputs:
      call.inputs = std::move(event.values[0]);
      return;
    case Event::Kind::output:
      call.output = std::move(event.values[0]);
      return;
    case Event::Kind::variable:
      variables.push_back(std::move(event.values[0]));
      variables.back().name = event.text;
      return;
    case Event::Kind::note:
      notes.push_back(std::move(event.text));
      return;
    case Event::Kind::comparison:
      if (!comparison || comparison->result || !event.result) comparison = std::move(event);
      return;
    default:
      return;
  }
}

}  // namespace metamorph::detail
