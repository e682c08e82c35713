// swingmap._core, which _core.pyi describes. Arrays cross as plain buffers, so one build suits
// every version of NumPy.

#include <pybind11/stl.h>

#include "app/commands/evolve.hpp"
#include "app/commands/options.hpp"
#include "app/python/command_thread.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/base/table.hpp"
#include "core/output/formats/png.hpp"

namespace swingmap::python {
namespace {

namespace py = pybind11;
using commands::Command;
using commands::Request;
using Texts = std::vector<std::pair<std::string, std::string>>;

/// What Python asks for. Each option has its name on the command line.
struct Call {
  std::string command;
  Texts options;
  std::string scene_file;
  std::string recording_file;
  std::optional<Texts> system;
};

const Command& command_named(const std::string& name) {
  static const Command evolve{"evolve", "", "", ""};
  if (name == evolve.name) return evolve;
  return commands::all_commands()[find_named("command", name, commands::all_commands())];
}

void fill_request(const Call& call, Request& request) {
  const Command& command = command_named(call.command);
  const std::vector<commands::Option> known = options_of(command);
  std::vector<std::string> words;
  for (const auto& [name, text] : call.options) {
    const commands::Option& option = known[find_named("option", name, known)];
    words.push_back("--" + option.name);
    (option.placeholder.empty() ? words.back() += '=' : words.emplace_back()) += text;
  }
  read_options(command, words, request);
  request.scene_file = call.scene_file;
  if (!call.recording_file.empty()) request.give("recording", call.recording_file);
  if (!call.system) return;
  if (request.names("model")) throw InputError("the system is the model. Keep one of the two.");
  SystemText& system = request.system.emplace();
  for (const auto& [key, text] : *call.system)
    system.parts.at(find_name("key of a system", key, SystemText::keys)) = text;
}

std::unique_ptr<CommandThread> start_thread(const Call& call,
                                            const std::function<void(const Request&)>& action) {
  return std::make_unique<CommandThread>([=](commands::Console& console) {
    Request request(console);
    fill_request(call, request);
    with_threads(request.threads, [&] {
      const InputFiles inputs;
      action(request);
    });
  });
}

std::unique_ptr<CommandThread> start_command(const Call& call) {
  return start_thread(call, [command = &command_named(call.command)](const Request& request) {
    command->run(request);
  });
}

std::unique_ptr<CommandThread> start_evolving(const Call& call, const py::buffer& starts,
                                              const std::vector<std::string>& names,
                                              const py::buffer& ends) {
  return start_thread(
      call, [names, from = std::make_shared<py::buffer_info>(starts.request()),
             to = std::make_shared<py::buffer_info>(ends.request(true))](const Request& request) {
        const auto count = static_cast<std::size_t>(from->size);
        commands::evolve(request,
                         {{static_cast<const double*>(from->ptr), count},
                          static_cast<std::size_t>(from->shape.at(1)),
                          names},
                         {static_cast<double*>(to->ptr), count});
      });
}

/// A message may quote a file's name or bytes that are not UTF-8.
py::str text_of(std::string_view message) {
  return py::bytes(message.data(), message.size()).attr("decode")("utf-8", "replace");
}

py::list messages_of(CommandThread& thread) {
  py::list all;
  for (const auto& [tone, message] : thread.take_messages())
    all.append(py::make_tuple(tone == CommandThread::Tone::warning, text_of(message)));
  return all;
}

py::tuple outcome_of(const CommandThread& thread) {
  const auto& [table, fitted_scene, rms] = thread.outcome();
  return py::make_tuple(py::bytes(table), text_of(fitted_scene), rms);
}

py::tuple decode_png(const std::string& bytes) {
  const Image image = image_in_png(bytes);
  return py::make_tuple(py::bytearray(reinterpret_cast<const char*>(image.pixels.data()),
                                      sizeof(Rgba) * image.pixels.size()),
                        image.height, image.width);
}

py::list describe_options(const std::string& command) {
  py::list all;
  for (const commands::Option& option : options_of(command_named(command)))
    all.append(py::make_tuple(option.name, option.placeholder, option.help));
  return all;
}

py::list describe_commands() {
  py::list all;
  for (const Command& command : commands::all_commands())
    all.append(
        py::make_tuple(command.name, command.summary, command.fields, command.writes(".png")));
  return all;
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, text_of(error.what()).ptr());
  } catch (const Cancelled&) {
    // Only the end of the process stops a thread that is still being waited for.
    PyErr_SetNone(PyExc_SystemExit);
  } catch (const Failure& error) {
    PyErr_SetObject(PyExc_RuntimeError, text_of(error.what()).ptr());
  }
}

void define(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::class_<Call>(module, "Call")
      .def(py::init<std::string, Texts, std::string, std::string, std::optional<Texts>>());
  module.attr("version") = SWINGMAP_VERSION;
  module.attr("most_table_lines") = most_table_lines;
  py::class_<CommandThread>(module, "CommandThread")
      .def("has_ended", &CommandThread::has_ended)
      .def("stop", &CommandThread::stop)
      .def("take_messages", messages_of)
      .def("outcome", outcome_of);
  module.def("start", start_command);
  module.def("start_evolving", start_evolving);
  module.def("decode_png", decode_png);
  module.def("commands", describe_commands);
  module.def("options", describe_options);
}

}  // namespace
}  // namespace swingmap::python

PYBIND11_MODULE(_core, module) { swingmap::python::define(module); }
