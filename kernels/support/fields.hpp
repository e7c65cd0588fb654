// Policy fields to text and back, for the code that is generated from a space's parameters.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>

namespace cubtune::support {

// The compiler spells out the value: "... [with auto Value = cub::LOAD_LDG; ...]".
template <auto Value>
std::string enumerator_name() {
    const std::string signature = __PRETTY_FUNCTION__;
    const size_t end = signature.find_first_of(";]", signature.find("Value = "));
    const size_t start = signature.find_last_of(": ", end) + 1;
    return signature.substr(start, end - start);
}

template <class Enum, int... Values>
std::string enumerator_name(Enum value, std::integer_sequence<int, Values...> /*candidates*/) {
    std::string name;
    ((static_cast<int>(value) == Values ? void(name = enumerator_name<static_cast<Enum>(Values)>()) : void()),
     ...);
    return name;
}

template <class Field>
void describe_field(std::string &text, const char *name, Field value) {
    text += text.empty() ? "" : ",";
    text += std::string{name} + "=";
    if constexpr (std::is_enum_v<Field>)
        text += enumerator_name(value, std::make_integer_sequence<int, 16>{});
    else
        text += std::to_string(static_cast<int64_t>(value));
}

template <class Field>
void set_field(Field &field, int64_t value) {
    field = static_cast<Field>(value);
}

template <class Field>
void set_field(Field &field, int64_t position, std::initializer_list<Field> enumerators) {
    field = enumerators.begin()[position];
}

} // namespace cubtune::support
