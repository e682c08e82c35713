#include <algorithm>
#include <vector>

#include "app/gl/handles.hpp"
#include "app/gl/storage.hpp"

namespace swingmap::gl {
namespace {

constexpr std::size_t group_size = 64;  // As in step.comp.

class BufferStorage final : public Storage {
 public:
  void upload(const Kernel& kernel, int lanes, Pendulums pendulums) override {
    single_ = kernel.single;
    const std::size_t per_group = group_size * lanes;
    groups_ = (pendulums.records.size() / kernel.record_size() + per_group - 1) / per_group;
    const std::size_t padded = groups_ * per_group;
    if (kernel.own_constants) {
      fill(1, constants_, pendulums.constants, padded * kernel.model->constant_count);
    }
    fill(0, records_, pendulums.records, padded * kernel.record_size());
  }

  void run_pass() override {
    glDispatchCompute(static_cast<GLuint>(groups_), 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  }

  void download(std::span<double> records) override {
    if (!single_) return read(records);
    read(std::span(floats_).first(records.size()));
    std::copy_n(floats_.begin(), records.size(), records.begin());
  }

 private:
  template <class Scalar>
  static void read(std::span<Scalar> numbers) {
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(numbers.size_bytes()),
                       numbers.data());
  }

  template <class Scalar>
  static void write(std::vector<Scalar>& staging, std::span<const double> numbers,
                    std::size_t padded) {
    staging.assign(numbers.begin(), numbers.end());
    staging.resize(padded);
    glBufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(padded * sizeof(Scalar)),
                 staging.data(), GL_STREAM_COPY);
  }

  void fill(GLuint binding, const Buffer& buffer, std::span<const double> numbers,
            std::size_t padded) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer.name());
    if (single_) return write(floats_, numbers, padded);
    write(doubles_, numbers, padded);
  }

  Buffer records_;
  Buffer constants_;
  bool single_ = true;
  std::size_t groups_ = 0;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

}  // namespace

std::unique_ptr<Storage> make_buffer_storage() { return std::make_unique<BufferStorage>(); }

}  // namespace swingmap::gl
